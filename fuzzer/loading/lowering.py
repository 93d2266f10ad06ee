"""Bring a model that is newer than ONNX Runtime down to its opset, if no meaning changes."""

import onnx
import onnx.version_converter
import onnx_ir as ir

from fuzzer.errors import first_line
from fuzzer.graph.spellings import plainly_spelt
from fuzzer.operators.schemas import NEWEST_OPSET, version_at
from fuzzer.text.plural import some


def lowered(written: onnx.ModelProto) -> onnx.ModelProto | None:
    """The model at the newest opset that ONNX Runtime runs. None if its own is no newer."""
    model = plainly_spelt(written)
    own = next((each for each in model.opset_import if not each.domain), None)
    if own is None or own.version <= NEWEST_OPSET:
        return None
    operators = list(dict.fromkeys(n.op_type for n in ir.from_proto(model).graph.all_nodes()))
    if own.version > onnx.defs.onnx_opset_version():
        raise _refusal(operators, own.version, f"onnx {onnx.__version__} does not know that opset")
    newer = [name for name in operators if version_at(name, own.version) > NEWEST_OPSET]
    if not newer:
        own.version = NEWEST_OPSET
        return plainly_spelt(model)
    try:
        return plainly_spelt(onnx.version_converter.convert_version(model, NEWEST_OPSET))
    except (RuntimeError, onnx.version_converter.ConvertError) as error:
        reason = first_line(str(error).rpartition("failed: ")[2])
        raise _refusal([n for n in newer if n in reason] or newer, own.version, reason) from None


def _refusal(operators: list[str], opset: int, reason: str) -> ValueError:
    return ValueError(
        f"{some(operators, 5)} at opset {opset} cannot be lowered to {NEWEST_OPSET}, "
        f"the newest that ONNX Runtime runs: {reason}"
    )
