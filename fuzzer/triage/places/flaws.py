"""The place of an ill-formed module: the converter, pass or primitive that first makes it so."""

from fuzzer.checks.failure import Failure
from fuzzer.checks.tester import Verifying
from fuzzer.triage.places.passes import layer_of_the_culprit
from fuzzer.triage.places.search import Cause, PlaceSearch, site
from fuzzer.vocabulary import Layer, Symptom
from storage.records import Place


def first_ill_formed(search: PlaceSearch) -> Cause | None:
    if (flaw := _flaw_behind(search)) is None:
        return None
    rule = flaw.broken_rule or ""
    why = f"The module is well formed before it, and then has {rule}."
    if maker := flaw.compiler_pass or flaw.culprit:
        layer = Layer.PASS if flaw.compiler_pass else layer_of_the_culprit(flaw.case.recipe)
        return Cause(Place(layer, None, maker, None, why), (maker, Symptom.ILL_FORMED, rule))
    if (span := search.last_converter) is None:
        place = Place(Layer.IMPORTER, None, None, None, f"The imported module has {rule}.")
        return Cause(place, (flaw.operator, Symptom.ILL_FORMED, rule))
    place = search.converter_place(span, why)
    return Cause(place, (site(place), Symptom.ILL_FORMED, rule), operator=span.name)


def _flaw_behind(search: PlaceSearch) -> Failure | None:
    """The failure itself, or what a step has made ill formed before TVM raised or crashed."""
    failure = search.failure
    if failure.symptom is Symptom.ILL_FORMED:
        return failure
    stops = failure.symptom.is_error or failure.symptom is Symptom.CRASH
    valid = search.tester.oracle.accept(search.case) if failure.culprit and stops else None
    flaws = search.tester.ill_formed(valid, Verifying.STEPS) if valid else []
    return next((flaw for flaw in flaws if flaw.culprit), None)
