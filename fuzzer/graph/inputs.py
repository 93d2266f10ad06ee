"""Inputs for a model: made up where none are given, and checked where they are."""

import math
from contextlib import suppress
from random import Random

import numpy as np
import onnx
import onnx_ir as ir

from fuzzer.graph.arguments import role_of
from fuzzer.graph.case import Case, InputSet, name_of
from fuzzer.graph.dim_names import extent_of
from fuzzer.graph.draft import INFERENCE_ERRORS
from fuzzer.graph.spellings import plainly_spelt
from fuzzer.graph.tensors import Array, cast, varied
from fuzzer.operators.dtypes import from_code, is_integer
from fuzzer.operators.roles import Role

OPEN_EXTENT = 2  # for symbolic and unnamed dims
LIKELY_RANKS = (2, 1, 4, 3, 5, 0)
MAX_GENERATED_ELEMENTS = 1 << 26


class InputError(ValueError):
    """The inputs do not fit the model, or cannot be made up."""


def generate(model: onnx.ModelProto) -> InputSet:
    """The same model always gets the same inputs."""
    rng = Random(0)
    case = Case(model.SerializeToString(), ({},))
    inputs, total = {}, 0
    for info, value in zip(model.graph.input, case.graph.inputs, strict=True):
        dtype, declared = _declared(info)
        shape = [
            d if isinstance(d, int) else extent_of(d or "", {}, OPEN_EXTENT) for d in declared or ()
        ]
        total += math.prod(shape)
        if total > MAX_GENERATED_ELEMENTS:
            raise InputError(
                f"input {info.name!r} has {math.prod(shape):,} elements, "
                f"and at most {MAX_GENERATED_ELEMENTS:,} are generated in all; pass --inputs"
            )
        inputs[name_of(value)] = _plausible(case, value, shape, dtype, rng)
    return inputs


def declare_missing_ranks(model: onnx.ModelProto, given: InputSet | None) -> list[str]:
    """The checker and TVM need a rank: the data's, or else the first that the operators accept.

    Return the names of the inputs that lacked one.
    """
    weights = {tensor.name for tensor in model.graph.initializer}
    shapeless = [
        info
        for info in model.graph.input
        if info.type.HasField("tensor_type") and not info.type.tensor_type.HasField("shape")
        if info.name not in weights
    ]
    for rank in LIKELY_RANKS if shapeless else ():
        for info in shapeless:
            dims = [onnx.TensorShapeProto.Dimension()] * (given[info.name].ndim if given else rank)
            info.type.tensor_type.shape.CopyFrom(onnx.TensorShapeProto(dim=dims))
        with suppress(*INFERENCE_ERRORS):
            if not given:
                onnx.shape_inference.infer_shapes(plainly_spelt(model), strict_mode=True)
            return [repr(info.name) for info in shapeless]
    if shapeless:
        raise InputError(f"input {shapeless[0].name!r} has no shape to go by; pass --inputs")
    return []


def _plausible(
    case: Case, value: ir.Value, shape: list[int], dtype: np.dtype, rng: Random
) -> Array:
    role = role_of(case, value)
    if role in (Role.INDICES, Role.INDEX_TUPLES):
        return cast(np.arange(math.prod(shape)).reshape(shape) % 2, dtype)
    if role in (Role.AXIS, Role.AXES):
        return cast(np.arange(math.prod(shape)).reshape(shape), dtype)
    if role.is_setting:
        return np.full(shape, role not in (Role.PADS, Role.FLAG, Role.FACTOR), dtype)
    if "mask" in name_of(value).lower() and is_integer(dtype):
        return np.ones(shape, dtype)  # models scale 1 - mask by the lowest float, so 2 overflows
    data = varied(shape, dtype, rng)
    # Integer inputs are mostly token ids, which reach a Gather through other nodes.
    is_passed_on = any(output.uses() for node in value.consumers() for output in node.outputs)
    return np.asarray(np.abs(data)) if is_integer(dtype) and is_passed_on else data


def verify(model: onnx.ModelProto, inputs: InputSet) -> None:
    names = [info.name for info in model.graph.input]
    for name in [*names, *inputs]:
        if name not in inputs or name not in names:
            problem = "there is no data for input" if name in names else "the model has no input"
            raise InputError(f"{problem} {name!r}; its inputs are {', '.join(map(repr, names))}")
    symbols: dict[str, int] = {}
    for info in model.graph.input:
        (dtype, declared), data = _declared(info), inputs[info.name]
        if data.dtype != dtype:
            raise InputError(f"input {info.name!r} is {data.dtype}, but the model takes {dtype}")
        if declared is not None and not _shape_fits(data.shape, declared, symbols):
            raise InputError(
                f"input {info.name!r} has shape {list(data.shape)}, but the model takes "
                f"{[symbols.get(dim, dim) if isinstance(dim, str) else dim for dim in declared]}"
            )


def dim_with_two_sizes(case: Case) -> str | None:
    """ONNX Runtime does not check that dims of one name are equal."""
    for inputs in case.input_sets:
        sizes: dict[str, int] = {}
        for info in case.proto.graph.input:
            dims = zip(info.type.tensor_type.shape.dim, inputs[info.name].shape, strict=False)
            for dim, extent in dims:
                if dim.dim_param and sizes.setdefault(dim.dim_param, extent) != extent:
                    return str(dim.dim_param)
    return None


def _shape_fits(
    shape: tuple[int, ...], declared: list[int | str | None], symbols: dict[str, int]
) -> bool:
    return len(shape) == len(declared) and all(
        dim is None or extent == (symbols.setdefault(dim, extent) if isinstance(dim, str) else dim)
        for extent, dim in zip(shape, declared, strict=True)
    )


def _declared(info: onnx.ValueInfoProto) -> tuple[np.dtype, list[int | str | None] | None]:
    tensor = info.type.tensor_type
    if tensor.elem_type not in onnx.helper.get_all_tensor_dtypes():
        raise InputError(f"input {info.name!r} is not a tensor, and only tensors can be fed")
    dims = [
        dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else dim.dim_param or None
        for dim in tensor.shape.dim
    ]
    return from_code(tensor.elem_type), dims if tensor.HasField("shape") else None
