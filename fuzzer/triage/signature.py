"""A signature: what a minimal failing case needs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.messages import gist, without_quotations
from fuzzer.recipes.primitives import PRIMITIVES
from fuzzer.recipes.steps import STEPS
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.conditions import Condition, Kind, conditions
from fuzzer.vocabulary import Symptom, Verdict

_EARLIER_STEPS = frozenset(Kind.EARLIER_STEP.key(name) for name in [*STEPS, *PRIMITIVES])


@dataclass(frozen=True)
class Signature:
    operator: str
    symptom: Symptom
    verdict: Verdict
    identity: str  # the masked error and its place, or what is unspecified or disputed
    conditions: frozenset[str] = frozenset()
    gist: str = field(default="", compare=False)  # of the error, whatever its place
    culprit: str | None = None  # the step or schedule primitive at fault
    cause: str = field(default="", compare=False)  # the key of its finding, once it is stored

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
    def summary(self) -> str:
        subject = self.culprit or self.operator
        return f"{subject} {self.symptom} {self.verdict} {self.identity}".strip()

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
    def is_one_cause_for_sure(self) -> bool:
        """Its site alone tells it from other causes, so its conditions need not be looked at."""
        return self.is_raised_in_python or self.holds_for_any_graph

    def has_its_subject_in(self, failure: Failure) -> bool:
        """Whether the failure has its symptom, and its step or operator."""
        case = failure.case
        if self.symptom is not failure.symptom:
            return False
        if self.culprit and self.culprit not in case.recipe.actions:
            return False
        return self.holds_for_any_graph or self.operator in case.operators

    def is_triggered_by(self, held: Mapping[str, Condition]) -> bool:
        if not self.is_one_cause_for_sure:
            return self.conditions <= held.keys()
        # Which primitive came first matters little, but that one did may be the whole bug.
        needs_an_earlier_step = not self.identity and self.conditions & _EARLIER_STEPS
        return not needs_an_earlier_step or not _EARLIER_STEPS.isdisjoint(held)


def most_specific(signatures: Iterable[Signature], failure: Failure) -> Signature | None:
    """Of those that could explain the failure, since its case holds all that they need."""
    alike = [each for each in signatures if each.has_its_subject_in(failure)]
    needs_conditions = any(each.conditions and not each.is_raised_in_python for each in alike)
    held = conditions(failure.case) if needs_conditions else {}
    met = (each for each in alike if each.is_triggered_by(held))
    return max(met, key=lambda each: (-each.verdict.rank, len(each.conditions)), default=None)


def telling_operator(failure: Failure) -> str:
    nodes = [node for node in failure.case.main_nodes if node.op_type not in STAND_INS]
    return nodes[-1].op_type if nodes else failure.operator
