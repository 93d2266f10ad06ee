"""A signature: what a minimal failing case needs."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.messages import gist, without_quotations
from fuzzer.operators.families import family
from fuzzer.recipes.primitives import PRIMITIVES
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.conditions import Condition, subject
from fuzzer.vocabulary import Symptom, Verdict


@dataclass(frozen=True)
class Signature:
    operator: str
    symptom: Symptom
    verdict: Verdict
    identity: str  # the masked error and its place, or what is unspecified or disputed
    conditions: frozenset[str] = frozenset()
    gist: str = field(default="", compare=False)  # of the error, whatever its place
    culprit: str | None = None  # the step or schedule primitive at fault
    cause: str | None = field(default=None, compare=False)  # the key of its place, once known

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
            failure.culprit,
        )

    @property
    def subjects(self) -> set[str]:
        """What its conditions are about, whatever their values."""
        return {key if key.startswith("node=") else subject(key) for key in self.conditions}

    @property
    def is_raised_in_python(self) -> bool:
        """A line of Python is specific. A check in C++ may be reached by unrelated mistakes."""
        return self.identity.startswith("python/")

    @property
    def identity_on_any_build(self) -> str:
        """Line numbers differ between builds, so an error in Python goes by its file and words."""
        if not self.is_raised_in_python:
            return self.identity
        return f"{self.identity.partition(':')[0]} {without_quotations(self.gist)}"

    @property
    def holds_for_any_graph(self) -> bool:
        """A step raises an error, or a primitive goes wrong, on the kernels of many operators."""
        is_told_apart = self.symptom.is_error or not self.verdict.is_worth_shrinking
        return self.culprit is not None and (is_told_apart or self.culprit in PRIMITIVES)

    @property
    def follows_other_actions(self) -> bool:
        return any(subject(key) == "step" for key in self.conditions)

    def may_share_a_cause_with(self, other: "Signature") -> bool:
        """A bad value trips many operators in many ways, and a wrong result stays with its own."""
        if not self.verdict.is_worth_shrinking or self.verdict is not other.verdict:
            return False
        return not other.symptom.is_wrong_result or family(self.operator) == family(other.operator)

    def is_triggered_by(self, held: Collection[str]) -> bool:
        """For one that holds for any graph. Which primitive came first matters little."""
        needs_more = self.follows_other_actions and not self.identity
        return not needs_more or any(subject(key) == "step" for key in held)

    @property
    def may_swallow_others(self) -> bool:
        return self.verdict.is_worth_shrinking and not self.is_raised_in_python

    @property
    def key(self) -> str:
        """What is known of a failure before it is shrunk."""
        return f"{self.culprit or self.operator} {self.symptom} {self.verdict} {self.identity}"


def telling_operator(failure: Failure) -> str:
    nodes = [node for node in failure.case.main_nodes if node.op_type not in STAND_INS]
    return nodes[-1].op_type if nodes else failure.operator
