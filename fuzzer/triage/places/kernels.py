"""Evidence from running each Relax call against its meaning."""

import re
from dataclasses import replace

import numpy as np

from fuzzer.blame.wrong_imports import Mistake
from fuzzer.checks.compare import compare
from fuzzer.checks.failure import Mismatch
from fuzzer.checks.tolerance import EXACT
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.traces import RelaxCall, Span
from fuzzer.graph.case import name_of
from fuzzer.graph.tensors import is_tensor
from fuzzer.operators.dtypes import as_real, extremes, is_number
from fuzzer.triage.places.call_check import CallOutcome, check_call
from fuzzer.triage.places.importer import converter_chooses_wrongly, wrong_shape
from fuzzer.triage.places.passes import pass_that_matters
from fuzzer.triage.places.search import Cause, PlaceSearch, among, is_shared, site
from fuzzer.triage.places.source import functions_around, place_of_line
from fuzzer.triage.places.trigger import EMPTY, EXTREME
from fuzzer.vocabulary import Layer, Symptom
from storage.records import Place

_CANNOT_TELL = "The evidence does not tell the converter from the kernel."


def wrong_call(search: PlaceSearch) -> Cause | None:
    mismatch, tester = search.failure.evidence, search.tester
    if not isinstance(mismatch, Mismatch) or mismatch.damage:
        return None
    if (run := tester.engines.tvm.run_calls(search.case, tester.path)) is None:
        return None
    outputs = [run.result] if len(search.case.graph.outputs) == 1 else run.result
    if compare(outputs[mismatch.position], mismatch.expected, mismatch.tolerance) is None:
        return pass_that_matters(search, relax_only=True)  # keeping each result has cured it
    unknown = []
    for call in run.calls:
        outcome = check_call(call, tester.oracle, is_exact=mismatch.tolerance == EXACT)
        if outcome is CallOutcome.WRONG:
            return _of_call(search, call)
        if outcome is CallOutcome.LEFT_OPEN and search.last_converter:
            return _unguarded(search.last_converter, call)
        if outcome is CallOutcome.UNKNOWN:
            unknown.append(call.name)
    if cause := wrong_shape(search):
        return cause
    if unknown or not search.last_converter:
        return converter_or_kernel(search, *unknown[:1])
    why = "Each Relax call computes what it means, so the converter has chosen the wrong ones."
    return converter_chooses_wrongly(search, search.last_converter, why)


def wrongly_inferred(search: PlaceSearch) -> Cause | None:
    """The call that a converter returns means the right value, and is given another shape."""
    wrong = search.first_harmful_import
    if wrong is None or wrong.mistake is not Mistake.SHAPE:
        return None
    if (call := search.trace.last_calls.get(name := name_of(wrong.value))) is None:
        return None
    right = search.expected
    operands = [right.get(x["value"]) if isinstance(x, dict) else x for x in call.operands]
    meant = replace(call, operands=operands, result=right[name])
    inferred = search.trace.values[name].shape
    if check_call(meant, search.tester.oracle, inferred) is not CallOutcome.RIGHT:
        return None
    why = "The converter makes the right call, and Relax infers the wrong shape for it."
    place = Place(Layer.OPERATOR, None, call.name, None, why)
    key = (call.name, "inferred shape", *search.trigger.words)
    effect = f"gets the wrong shape from {call.name}"
    return Cause(place, key, effect=effect, operator=wrong.node.op_type)


def converter_or_kernel(search: PlaceSearch, call: str | None = None) -> Cause:
    """A guess where no rule applies: the converter for a wrong result, else the kernel."""
    span, trigger = search.last_converter, search.trigger
    kernels = search.kernel_places(None if call == "relax.call_tir" else call)
    if span is None:
        nowhere = Place(None, None, None, None, "")
        place = among(kernels or [nowhere], "The evidence does not tell where the fault is.")
        return Cause(place, (search.failure.operator, "result", *trigger.words))
    converter = converter_chooses_wrongly(search, span, "")
    is_wrong = search.failure.symptom.is_wrong_result
    ranked = [converter.place, *kernels] if is_wrong else [*kernels[:2], converter.place]
    return Cause(among(ranked, _CANNOT_TELL), (span.name, "result", *trigger.words))


def _unguarded(span: Span, call: RelaxCall) -> Cause:
    why = f"The converter calls {call.name} on values for which Relax promises nothing."
    own = (line for line in span.lines if not any(map(is_shared, functions_around(line))))
    place = place_of_line(next(own, span.lines[-1]), why)
    return Cause(place, (site(place), "unguarded"))


def _of_call(search: PlaceSearch, call: RelaxCall) -> Cause:
    why = f"The imported Relax is right up to {call.name}, which computes something else."
    words = search.trigger.words
    if (constant := _special_constant(call)) is not None:
        why += f" Its operand {constant} is written into the kernel, where TIR simplifies with it."
        place = Place(Layer.PASS, None, "TIR's constant folding", None, why)
        return Cause(place, ("folding", constant))
    if search.tester.path is not TvmPath.FAST and (cause := pass_that_matters(search, False)):
        return cause  # the fast path is right, and it skips passes
    if search.failure.symptom is Symptom.WRONG_VALUE and _keeps_its_start_value(call, words):
        kind = "index" if call.name.startswith("relax.arg") else "value"
        place = Place(Layer.OPERATOR, None, call.name, None, f"{why} It starts from a wrong value.")
        return Cause(place, ("start of a reduction", kind, EMPTY if EMPTY in words else ""))
    place = among(search.kernel_places(call.name), why)
    return Cause(place, (re.sub(r"\dd", "", call.name), "result", *words))


def _special_constant(call: RelaxCall) -> str | None:
    """A constant operand of zero or an extreme, with which TIR simplifies the kernel."""
    factors = [np.array(v, "float32") for v in call.attributes.values() if isinstance(v, float)]
    shapes = {np.shape(each) for each in call.operands if is_tensor(each)} - {()}
    if not is_tensor(call.result) or not shapes <= {call.result.shape}:
        return None
    for each in (*call.constants, *factors):
        if each.ndim == 0 and is_number(each.dtype) and as_real(each) in (0, *extremes(each.dtype)):
            return "0" if as_real(each) == 0 else "an extreme value"
    return None


def _keeps_its_start_value(call: RelaxCall, words: tuple[str, ...]) -> bool:
    """Whether a reduction has no element, or none that beats the value that it starts from."""
    if not (is_tensor(call.operands[0]) and is_tensor(call.result)):
        return False
    is_selecting = re.search("(?<!soft)max|min", call.name) is not None and len(call.operands) == 1
    return EMPTY in words or (is_selecting and EXTREME in words)
