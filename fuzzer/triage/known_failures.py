"""Failures that a campaign can count as hits without compiling anything.

Most failures repeat a few kinds, and blaming one costs several tests. Whatever such a failure
hides will show in another mutant.
"""

from collections.abc import Sequence

from fuzzer.graph.case import Case
from fuzzer.judge.failure import Failure
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.triage.conditions import conditions
from fuzzer.triage.signature import Signature
from fuzzer.triage.undoing import undo
from fuzzer.vocabulary import Symptom, Verdict


def match_without_compiling(
    failure: Failure, known: Sequence[Signature], tester: Tester
) -> Signature | None:
    if failure.case.recipe:
        return _known_error_of_a_step(failure, known)
    operators = failure.case.operators
    alike = [s for s in known if s.symptom is failure.symptom and s.operator in operators]
    alike = [signature for signature in alike if not signature.culprit]
    # A line of Python has one reason to raise, and blaming a hang takes the time limit many times.
    same = [
        signature
        for signature in alike
        if signature.identity == failure.identity
        and (signature.is_raised_in_python or failure.symptom is Symptom.TIMEOUT)
    ]
    worst = min(same, key=lambda signature: signature.verdict.rank, default=None)
    if worst is None or worst.verdict is Verdict.BUG:
        return worst
    # The line that declines one model may decline another for a feature that it does not use.
    is_as_mild = give_verdict(failure, tester, repairs_left=0).verdict.rank >= worst.verdict.rank
    return worst if is_as_mild else None


def presumed(failure: Failure, known: Sequence[Signature]) -> Signature | None:
    """The most specific signature whose trigger the case holds. It may hide something else."""
    operators, actions = failure.case.operators, failure.case.recipe.actions
    alike = [
        signature
        for signature in known
        if (signature.symptom, signature.identity) == (failure.symptom, failure.identity)
        and signature.operator in operators
        and signature.conditions
        and (signature.culprit in actions if actions else signature.culprit is None)
    ]
    held = conditions(failure.case).keys() if alike else set()
    met = (signature for signature in alike if signature.conditions <= held)
    return max(met, key=lambda signature: len(signature.conditions), default=None)


def without_triggers(case: Case, known: Sequence[Signature], tester: Tester) -> Case:
    """With the conditions undone of each known signature that the case would hit."""
    operators = case.operators
    alike = [s for s in known if s.operator in operators and s.conditions and not s.culprit]
    held = conditions(case).keys() if alike else set()
    met = (
        key for signature in alike if signature.conditions <= held for key in signature.conditions
    )
    return undo(case, frozenset(met), tester)


def _known_error_of_a_step(failure: Failure, known: Sequence[Signature]) -> Signature | None:
    actions = failure.case.recipe.actions
    same = (
        signature
        for signature in known
        if signature.verdict is Verdict.BUG and signature.symptom.is_error
        if signature.culprit in actions and signature.identity == failure.identity
    )
    return next(same, None)
