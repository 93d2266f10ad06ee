"""TVM as its users drive it: import, compile, run."""

import json
import signal
import time
import warnings
from collections.abc import Callable
from contextlib import nullcontext, suppress
from random import Random
from typing import Any

import numpy as np
import onnx
import onnx.parser
import tvm
import tvm_ffi
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

from . import (
    fast_path,
    heap,
    inspection,
    kernels,
    node_import,
    passes,
    probes,
    schedule_drawing,
    screening,
    stock_path,
    tvm_source,
)
from .build import Announce, Build, forget_modules
from .line_watch import Watched, watching
from .results import export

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
    recipe: list[dict[str, Any]],
    fast: bool,
    trace_passes: bool = False,
    only_if_fired: str = "",
    without_pass: str = "",
    watched: Watched | None = None,
    only_imports: bool = False,
) -> list[dict[str, Any]]:
    """For each input set, the outputs. There are none if it has stopped short of a build."""
    build = Build(announce, model, pipeline, recipe)
    if fast:
        fast_path.take_over_folding()
    # Only the fused pipeline and a recipe run kernels as they compile, to fold constants.
    allocator = nullcontext() if pipeline == "fused" or recipe else heap.unfilled()
    instruments = [passes.tracer(announce)] if trace_passes else []
    instruments += [passes.without(without_pass)] if without_pass else []
    with allocator, watching(watched, _features), build.context(instruments) as target:
        built = build.transformed(target)
        _features.extend(f"fired {name}" for name in built.fired)
        is_idle = only_if_fired and only_if_fired not in built.fired
        if only_imports or is_idle:
            return []
        main = build.loaded(built, target, fast, is_cached=not instruments)

    output_count = len(onnx.ModelProto.FromString(model).graph.output)

    def call(tensors: list[Any]) -> list[Any]:
        result = main(tensors)
        return [export(item) for item in ([result] if output_count == 1 else result)]

    results: list[dict[str, Any]] = []
    for number, inputs in enumerate(input_sets):
        announce(stage="run", input_set=number)
        tensors = list(map(tvm.runtime.tensor, inputs))
        started = time.process_time()
        results.append({"outputs": call(tensors)})
        if number == 0:
            # The second call is our own idea, so its time must not count against the limit.
            left, _ = signal.getitimer(signal.ITIMER_PROF)
            signal.setitimer(signal.ITIMER_PROF, left + time.process_time() - started)
            results[0] |= _damage(results[0]["outputs"], inputs, tensors, call)
    return results


def _damage(
    first: list[Any], inputs: list[Any], tensors: list[Any], call: Callable[[list[Any]], list[Any]]
) -> dict[str, Any]:
    """What a call has overwritten shows in its inputs, or else in a second call."""
    pairs = zip(tensors, inputs, strict=True)  # TVM does not give every narrow dtype back
    after = [tensor.numpy() if data.dtype.isbuiltin == 1 else data for tensor, data in pairs]
    if not _is_identical(after, inputs):
        damage = {"inputs_after": after}
    elif not _is_identical(second := call(tensors), first):
        damage = {"second_call": second}
    else:
        return {}
    forget_modules()
    return damage


def _is_identical(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_is_identical, one, other))
    return np.asarray(one).tobytes() == np.asarray(other).tobytes()


def fingerprint(announce: Announce, lowers: bool, watched: Watched | None, **case: Any) -> int:
    """Of the weights, and the module after its recipe or, with `lowers`, its pipeline too."""
    build = Build(announce, **case)
    with watching(watched, _features), build.context([]) as target:
        built = build.transformed(target)
        module = built.module
        with target:
            module = stock_path.passes(build.pipeline, target)(module) if lowers else module
    return int(tvm_ffi.structural_hash([module, built.weights]))


def draw_schedule(
    announce: Announce, primitives: dict[str, Any], seed: int, fast: bool, **case: Any
) -> dict[str, Any] | None:
    if fast:
        fast_path.take_over_folding()
    build = Build(announce, **case)
    with build.context([]) as target:
        module = build.transformed(target, for_scheduling=True).module
        with target:
            return schedule_drawing.draw(
                module, primitives, Random(seed), lambda drawn: announce(drawn=json.dumps(drawn))
            )


def inspect_recipe(announce: Announce, as_text: bool, **case: Any) -> dict[str, Any]:
    """The options of each step with references resolved, and the module that they leave."""
    build = Build(announce, **case)
    build.recipe[-1:] = [step | {"skips_last_call": not as_text} for step in build.recipe[-1:]]
    with build.context([]) as target:
        module = build.transformed(target).module
    options = [step["options"] for step in build.recipe]
    return {"options": options, "module": module.script() if as_text else None}


def trace(
    announce: Announce, inputs: dict[str, Any], cpu_seconds: float, lowers: bool, **case: Any
) -> dict[str, Any]:
    return inspection.trace(Build(announce, **case), inputs, cpu_seconds, lowers)


def run_calls(announce: Announce, inputs: list[Any], fast: bool, **case: Any) -> dict[str, Any]:
    return inspection.run_calls(Build(announce, **case), inputs, fast)


def import_each_node(_: Announce, **arguments: Any) -> dict[str, Any]:
    return node_import.import_each_node(**arguments)


def list_changing_passes(announce: Announce, fast: bool, **case: Any) -> dict[str, bool]:
    """The fast path shows only those of Relax, since it builds kernels in a context of its own."""
    if fast:
        fast_path.take_over_folding()
    build = Build(announce, **case)
    changes: dict[str, bool] = {}
    with suppress(Exception), build.context([passes.recorder(changes)]) as target:
        build.loaded(build.imported(), target, fast, is_cached=False)
    return changes


def run_covered(announce: Announce, **arguments: Any) -> list[dict[str, Any]]:
    probes.start()
    try:
        return run(announce, **arguments)
    finally:
        _features.extend(probes.take_features())


def screen(announce: Announce, expected: list[Any], watched: Watched | None, **case: Any) -> bool:
    probes.start()
    build = Build(announce, **case)
    with heap.unfilled(), watching(watched, _features), build.context([]):
        module = build.imported().module
    _features.extend(probes.take_features())
    return screening.looks_right(module, expected)


def take_counts_and_features() -> dict[str, Any]:
    """What goes with every reply: how the caches have done, and what has been reached."""
    fields = {"counts": dict(kernels.counts), "features": _features.copy()}
    kernels.counts.clear()
    _features.clear()
    return fields


def describe_importer(_: Announce) -> dict[str, Any]:
    return {"operators": tvm_source.operators(), **probes.importer_statements()}


def list_actions(_: Announce) -> list[str]:
    return [*dir(relax.transform), *dir(tvm.s_tir.Schedule)]


def identify(_: Announce) -> dict[str, str]:
    return tvm_source.identify()


def identify_libraries(_: Announce) -> str:
    return tvm_source.digest_of(tvm_source.libraries())


def locate_converter(_: Announce, operator: str, opset: int) -> list[Any]:
    return tvm_source.locate_converter(operator, opset)
