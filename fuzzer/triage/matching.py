"""Whether a failure is a known one again, proven by undoing the known one's conditions."""

from collections.abc import Iterable

from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.triage.conditions import EXACT_SUBJECTS, conditions, subject
from fuzzer.triage.signature import Signature
from fuzzer.triage.undoing import undo


def match(
    diagnosis: Diagnosis, known: Iterable[Signature], tester: Tester, must_cure: bool = False
) -> Signature | Diagnosis:
    """The signature that a failure hits, at the price of one compile, or else what is new in it.

    A failure that meets a signature's conditions, and stays when they are undone, hides another.
    Where nothing can be undone, meeting them is enough, unless `must_cure`.
    """
    candidates = list(known)
    while candidate := _best_candidate(diagnosis, candidates):
        (signature, keys), case = candidate, diagnosis.failure.case
        undone = undo(case, keys, tester)
        if (undone is case and must_cure) or _needs_more(diagnosis.failure, signature, tester):
            candidates.remove(signature)
            continue
        hidden = None if undone is case else tester.reproduce(diagnosis.failure, undone)
        remainder = give_verdict(hidden, tester) if hidden else None
        if remainder is None or remainder.verdict is not diagnosis.verdict:
            return signature
        candidates.remove(signature)
        diagnosis = remainder
    return diagnosis


def _needs_more(failure: Failure, signature: Signature, tester: Tester) -> bool:
    """A wrong result with next to no conditions would match every other of its operator."""
    if not (failure.symptom.is_wrong_result and signature.may_swallow_others):
        return False
    if len(signature.conditions) > 1 or signature.identity:
        return False
    others = {key for key in conditions(failure.case) if "=" in key or key == "axes"}
    others = {
        key for key in others - signature.conditions if subject(key) not in signature.subjects
    }
    plainer = undo(failure.case, frozenset(others), tester)
    return plainer is not failure.case and tester.test(plainer) == []


def _best_candidate(
    diagnosis: Diagnosis, known: list[Signature]
) -> tuple[Signature, frozenset[str]] | None:
    """The most specific signature whose conditions the case meets, and its own keys for them."""
    own, case = Signature.of(diagnosis), diagnosis.failure.case
    alike = [
        signature
        for signature in known
        if (signature.symptom, signature.verdict) == (own.symptom, own.verdict)
        and signature.identity == own.identity
        and (signature.operator == own.operator or signature.operator in case.operators)
    ]
    held = list(conditions(case)) if any(signature.conditions for signature in alike) else []
    # Another value of a setting meets the condition too: the same undo is then what cures it.
    by_subject = {subject(key): key for key in held if subject(key) not in EXACT_SUBJECTS}
    met = []
    for signature in alike:
        keys = [k if k in held else by_subject.get(subject(k), "") for k in signature.conditions]
        if all(keys):
            met.append((signature, frozenset(keys)))
    return max(met, key=lambda pair: (len(pair[1]), pair[0].conditions == pair[1]), default=None)
