"""TVM as its users drive it: import, compile, run."""

import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np
import onnx
import onnx.parser
import tvm
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

from . import fast_path, heap, kernels, probes, stock_path, tvm_source

Announce = Callable[..., None]

_features: list[str] = []


def warm_up(*options: str) -> None:
    """Pay for TVM's lazy imports once. No kernel runs, so no thread pool exists at a fork."""
    warnings.simplefilter("ignore")
    if not tvm.runtime.enabled("llvm"):
        raise RuntimeError("this TVM was built without LLVM")
    text = '<ir_version: 8, opset_import: ["": 18]> g (bool[2] x) => (bool[2] y) {y = Not(x)}'
    tvm.compile(from_onnx(onnx.parser.parse_model(text)), target="llvm")
    if "coverage" in options:
        probes.prepare()


def run(
    announce: Announce,
    model: bytes,
    input_sets: list[list[Any]],
    pipeline: str,
    fast: bool,
    trace_passes: bool,
) -> list[list[Any]]:
    announce(stage="import")
    proto = onnx.ModelProto.FromString(model)
    module = from_onnx(proto, keep_params_in_input=pipeline == "keep-params")
    module, params = relax.frontend.detach_params(module)

    announce(stage="compile")
    instruments = [_pass_tracer(announce)] if trace_passes else []
    # Only the fused pipeline runs kernels as it compiles, to fold constants.
    allocator = nullcontext() if pipeline == "fused" else heap.unfilled()
    with allocator, tvm.transform.PassContext(instruments=instruments):
        main = fast_path.load(module, pipeline) if fast else stock_path.load(module, pipeline)

    output_count = len(proto.graph.output)
    results = []
    for number, inputs in enumerate(input_sets):
        announce(stage="run", input_set=number)
        result = main(*map(tvm.runtime.tensor, inputs), *params.get("main", []))
        results.append([_export(item) for item in ([result] if output_count == 1 else result)])
    return results


def run_covered(announce: Announce, **arguments: Any) -> list[list[Any]]:
    probes.start()
    try:
        return run(announce, **arguments)
    finally:
        _features.extend(probes.take_features())


def take_counts_and_features() -> dict[str, Any]:
    """What goes with every reply: how the caches have done, and what has been reached."""
    fields = {"counts": dict(kernels.counts), "features": _features.copy()}
    kernels.counts.clear()
    _features.clear()
    return fields


def describe_importer(_: Announce) -> dict[str, Any]:
    return {"operators": tvm_source.operators(), **probes.importer_statements()}


def identify(_: Announce) -> dict[str, str]:
    return tvm_source.identify()


def locate_converter(_: Announce, operator: str, opset: int) -> list[Any]:
    return tvm_source.locate_converter(operator, opset)


def _export(result: Any) -> Any:
    """A result is a tensor, a shape, a Python number, or a sequence of those."""
    if hasattr(result, "numpy"):
        return result.numpy()
    if isinstance(result, bool | int | float):
        return result
    if type(result).__name__ in ("Shape", "ShapeTuple"):
        return np.array(list(result), dtype="int64")
    return [_export(item) for item in result]


def _pass_tracer(announce: Announce) -> Any:
    """Tell the host which pass is running, so that it knows even if the pass crashes."""
    running = [""]

    class Tracer:
        def run_before_pass(self, _: Any, info: Any) -> None:
            # Pipelines are passes too, with names that tell a reader nothing.
            is_pipeline = "pipeline" in info.name or info.name == "sequential"
            running.append(running[-1] if is_pipeline else str(info.name))
            announce(compiler_pass=running[-1])

        def run_after_pass(self, *_: Any) -> None:
            running.pop()
            announce(compiler_pass=running[-1])

    return tvm.instrument.pass_instrument(Tracer)()
