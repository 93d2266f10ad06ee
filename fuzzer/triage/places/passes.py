"""Evidence that a fault lies in a pass, or in a step of a recipe."""

from collections.abc import Sequence

from fuzzer.checks.failure import INTERNAL_ERROR
from fuzzer.checks.messages import raising_frame
from fuzzer.execute.compiler import TvmPath
from fuzzer.operators.families import family
from fuzzer.recipes.recipe import Recipe
from fuzzer.recipes.steps import Form
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.conditions import Condition, Kind
from fuzzer.triage.places.search import Cause, PlaceSearch
from fuzzer.triage.places.source import name_in_cpp
from fuzzer.triage.signature import Signature, telling_operator
from fuzzer.vocabulary import Focus, Layer, Pipeline, Stage, Symptom, Verdict
from storage.records import Place


def needs_the_fused_pipeline(search: PlaceSearch) -> Cause | None:
    if search.needs(Kind.PIPELINE) and search.case.pipeline is Pipeline.FUSED:
        return pass_that_matters(search, relax_only=True)
    return None


def pass_that_matters(search: PlaceSearch, relax_only: bool) -> Cause | None:
    """The last pass without which the case is right. Those before it only prepare its work."""
    tester, failure = search.tester, search.failure
    tvm, valid = tester.engines.tvm, tester.oracle.accept(search.case)
    if valid is None or failure.symptom is Symptom.TIMEOUT:
        return None
    path = TvmPath.FAST if relax_only and tester.path is TvmPath.FAST else TvmPath.STOCK
    for name, is_of_relax in reversed(tvm.changing_passes(valid.case, path).items()):
        if relax_only and not is_of_relax:
            continue
        if not tester.compare(valid, tvm.run_without_pass(valid.case, name, path)):
            why = f"TVM is right when {name} is left out."
            place = _in_pass(search, Layer.PASS, name, why)
            return Cause(place, (place.function or name, *_what_a_pass_fails_on(search)))
    return None


def _what_a_pass_fails_on(search: PlaceSearch) -> tuple[str, ...]:
    """A failed check goes by its site, as under a recipe, and a wrong result by its operator."""
    failure, frame = search.failure, raising_frame(search.frames)
    if failure.symptom.is_error and frame and not frame.is_python:
        return (failure.identity,)
    return (telling_operator(failure),) if failure.symptom.is_wrong_result else search.trigger.words


def culprit_of_the_recipe(search: PlaceSearch, signature: Signature) -> Cause:
    culprit, layer = signature.culprit or "", layer_of_the_culprit(search.case.recipe)
    check = raising_frame(search.frames)
    if check and signature.identity.startswith(INTERNAL_ERROR) and "/schedule/" in check.file:
        why = f"{culprit} fails this check, where it should work or raise a ScheduleError."
        place = Place(layer, check.short_file, culprit, check.line, why)
        site = signature.identity.partition(": ")[2]  # which several primitives may reach
        return Cause(place, (INTERNAL_ERROR, name_in_cpp(check), site))
    why = f"TVM is right with the recipe up to {culprit}, and wrong with it."
    key = (culprit, *_what_goes_wrong(signature, search.needed))
    return Cause(_in_pass(search, layer, culprit, why), key)


def layer_of_the_culprit(recipe: Recipe) -> Layer:
    kind = recipe.steps[-1].kind
    if kind.form is Form.SETTING:
        return Layer.CODEGEN
    return Layer.SCHEDULE if kind.focus is Focus.SCHEDULES else Layer.PASS


def _in_pass(search: PlaceSearch, layer: Layer, name: str, why: str) -> Place:
    """A place in a pass, with the line that raised if that is in the pass's own file."""
    frame, name = raising_frame(search.frames), name.removesuffix("Inner")  # as users know it
    stem = frame.short_file.rpartition("/")[2].partition(".")[0] if frame else ""
    if frame and stem.replace("_", "") in name.lower().replace("_", ""):
        return Place(layer, frame.short_file, name, frame.line, why)
    return Place(layer, None, name, None, why)


def _what_goes_wrong(signature: Signature, needed: Sequence[Condition]) -> tuple[str, ...]:
    """The rest of a step's key: an error's site, or the operators of a wrong result."""
    is_told_apart = signature.symptom.is_error or signature.verdict is not Verdict.BUG
    if signature.holds_for_any_graph and not is_told_apart:
        # Memory that was never written gives wrong values, a spoilt second call or a crash.
        when = "as it compiles" if signature.identity == Stage.COMPILE else "as it runs"
        follows_others = any(each.kind is Kind.EARLIER_STEP for each in needed)
        return (when, "after others") if follows_others else (when,)
    if signature.identity and signature.symptom not in (Symptom.CRASH, Symptom.OUT_OF_BOUNDS):
        return (signature.identity_on_any_build,)
    nodes = {each.subject for each in needed if each.kind is Kind.OTHER_NODE}
    operators = {family(each) for each in {signature.operator, *nodes} - {*STAND_INS}}
    telling = (Kind.OPTION, Kind.EARLIER_STEP, Kind.OPTIONAL_OUTPUT)
    return (*sorted(operators), *sorted(each.key for each in needed if each.kind in telling))
