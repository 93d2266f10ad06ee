"""A signature: what a minimal failing case needs. And whether a new failure is just that again."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from fuzzer.graph.case import Case
from fuzzer.judge.calls import calls
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.messages import gist
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.judge.undefined import broken_preconditions
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.conditions import EXACT_SUBJECTS, Condition, conditions, subject
from fuzzer.vocabulary import Symptom, Verdict

# Each is true whenever its key is, and says less.
_IMPLIED = {
    "values=infinity": {"values=extreme", "values=large", "values=negative"},
    "values=extreme": {"values=large", "values=negative", "values=zero"},
    "unnamed dim": {"open dim"},
    "empty": {"shapes differ"},
    "rank 0": {"shapes differ"},
}


@dataclass(frozen=True)
class Signature:
    operator: str
    symptom: Symptom
    verdict: Verdict
    identity: str  # the masked error and its place, or what is unspecified or disputed
    conditions: frozenset[str] = frozenset()
    gist: str = field(default="", compare=False)  # of the error, whatever its place

    @staticmethod
    def of(diagnosis: Diagnosis, needed: Iterable[Condition] = ()) -> "Signature":
        failure = diagnosis.failure
        return Signature(
            telling_operator(failure),
            failure.symptom,
            diagnosis.verdict,
            diagnosis.topic or failure.identity,
            frozenset(condition.key for condition in needed),
            gist(failure.message or ""),
        )

    @property
    def subjects(self) -> set[str]:
        """What its conditions are about, whatever their values."""
        return {key if key.startswith("node=") else subject(key) for key in self.conditions}

    @property
    def implications(self) -> frozenset[str]:
        """Its conditions, and the weaker ones that they imply."""
        return self.conditions.union(*(_IMPLIED.get(key, ()) for key in self.conditions))

    @property
    def is_raised_in_python(self) -> bool:
        """A line of Python is specific. A check in C++ may be reached by unrelated mistakes."""
        return self.identity.startswith("python/")

    @property
    def may_swallow_others(self) -> bool:
        return self.verdict.is_worth_shrinking and not self.is_raised_in_python

    @property
    def key(self) -> str:
        """What is known of a failure before it is shrunk."""
        return f"{self.operator} {self.symptom} {self.verdict} {self.identity}"


def telling_operator(failure: Failure) -> str:
    nodes = [node for node in failure.case.main_nodes if node.op_type not in STAND_INS]
    return nodes[-1].op_type if nodes else failure.operator


def needed_conditions(failure: Failure, tester: Tester) -> list[Condition]:
    """The conditions without which a minimal case stops failing."""
    needed = []
    for condition in conditions(failure.case).values():
        outcomes = (_is_cured(failure, undone, tester) for undone in condition.undo())
        if next((cured for cured in outcomes if cured is not None), condition.firm):
            needed.append(condition)
    keys = {condition.key for condition in needed}
    implied = {weaker for key in keys for weaker in _IMPLIED.get(key, ())}
    if any(re.fullmatch(r"dtype=u?int\d+", key) for key in keys):
        implied.add("dtype=integer")
    implied.update(key.removeprefix("negative ") for key in keys if key.startswith("negative "))
    implied.add(f"node={telling_operator(failure)}")
    return [condition for condition in needed if condition.key not in implied]


def _is_cured(failure: Failure, undone: Case | None, tester: Tester) -> bool | None:
    """None where the undone case says nothing: it is invalid, or ONNX does not define it."""
    failures = tester.test(undone)
    if failures is None:
        return None
    remaining = next((each for each in failures if each.explains(failure)), None)
    if remaining is None:
        return True
    return None if _undefined(remaining, tester) - _undefined(failure, tester) else False


def _undefined(failure: Failure, tester: Tester) -> set[str]:
    broken = broken_preconditions(failure, calls(failure.case, tester.oracle))
    return {each.violation.topic for each in broken}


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


def undo(case: Case, keys: frozenset[str], tester: Tester) -> Case:
    """The case without as many of these conditions as can be taken from it."""
    for key in sorted(keys):
        condition = conditions(case).get(key)
        for undone in condition.undo() if condition else []:
            if valid := tester.oracle.accept(undone):
                case = valid.case
                break
    return case
