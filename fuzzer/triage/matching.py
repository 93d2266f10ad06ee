"""Whether a failure is a known one again, proven by undoing the known one's conditions."""

from collections.abc import Iterable
from dataclasses import replace

from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.triage.conditions import conditions, subject
from fuzzer.triage.conditions.settings import given_arguments
from fuzzer.triage.signature import Signature
from fuzzer.triage.undoing import undo


def match(
    diagnosis: Diagnosis,
    known: Iterable[Signature],
    tester: Tester,
    vague_up_to: int = 1,
) -> Signature | Diagnosis:
    """The signature that a failure hits, at the price of one compile, or else what is new in it.

    A failure that meets a signature's conditions, and stays when they are undone, hides another,
    unless what stays has a milder verdict. Where nothing can be undone, meeting them is enough.
    A signature of `vague_up_to` conditions must also be all that it needs.
    """
    candidates = list(known)
    while signature := _best_candidate(diagnosis, candidates):
        failure = diagnosis.failure
        candidates.remove(signature)
        if signature.holds_for_any_graph:
            return signature
        undone = undo(failure.case, signature.conditions, tester)
        if len(signature.conditions) <= vague_up_to and _needs_more(failure, signature, tester):
            continue
        hidden = None if undone is failure.case else tester.reproduce(failure, undone)
        left = give_verdict(hidden, tester) if hidden else None
        if left is None or left.verdict.rank > diagnosis.verdict.rank:
            return signature
        diagnosis = left
    return diagnosis


def remainder(
    diagnosis: Diagnosis, shrunk_to: Iterable[Signature], tester: Tester
) -> Diagnosis | None:
    """What the cures of its own minimal cases leave of a failure; itself, if none applies."""
    outcome = match(diagnosis, _for_operator_of(diagnosis, shrunk_to), tester, vague_up_to=0)
    return outcome if isinstance(outcome, Diagnosis) else None


def _for_operator_of(diagnosis: Diagnosis, signatures: Iterable[Signature]) -> list[Signature]:
    own = Signature.of(diagnosis)
    alike = (each for each in signatures if each.identity == own.identity)
    return list(dict.fromkeys(replace(each, operator=own.operator) for each in alike))


def _needs_more(failure: Failure, signature: Signature, tester: Tester) -> bool:
    """A wrong result with next to no conditions would match every other of its operator."""
    if signature.identity or signature.culprit:
        return False
    if not (failure.symptom.is_wrong_result and signature.may_swallow_others):
        return False
    others = {key for key in conditions(failure.case) if "=" in key or key == "axes"}
    if not signature.conditions:  # else a stride that only moves the faulty value would count
        others.update(condition.key for condition in given_arguments(failure.case))
    others = {
        key for key in others - signature.conditions if subject(key) not in signature.subjects
    }
    plainer = undo(failure.case, frozenset(others), tester)
    return plainer is not failure.case and tester.test(plainer) == []


def _best_candidate(diagnosis: Diagnosis, known: list[Signature]) -> Signature | None:
    """The most specific signature whose conditions the case meets."""
    own, case = Signature.of(diagnosis), diagnosis.failure.case
    alike = [
        signature
        for signature in known
        if (signature.symptom, signature.verdict) == (own.symptom, own.verdict)
        and (signature.identity, signature.culprit) == (own.identity, own.culprit)
        and (signature.holds_for_any_graph or signature.operator in (own.operator, *case.operators))
    ]
    held = list(conditions(case)) if any(signature.conditions for signature in alike) else []
    met = (
        each
        for each in alike
        if (each.is_triggered_by(held) if each.holds_for_any_graph else each.conditions <= {*held})
    )
    return max(met, key=lambda signature: len(signature.conditions), default=None)
