"""How a failure appears, and the one definition of "the same failure"."""

from dataclasses import dataclass

from fuzzer.checks.broken_rules import broken_rule
from fuzzer.checks.messages import gist
from fuzzer.vocabulary import Symptom
from storage.records import Evidence


@dataclass(frozen=True)
class Appearance:
    """What is known of a failure: from a test, a stored finding or a script. None is unknown."""

    symptoms: frozenset[Symptom]  # several, where they cannot be told apart
    stage: str | None = None
    error: str | None = None  # the message that was raised, or the rule that a module breaks
    identity: str | None = None  # it may hold a line number, so it is good for one build of TVM

    @staticmethod
    def on_any_build(evidence: Evidence) -> "Appearance":
        symptom = Symptom(evidence.symptom)
        error = evidence.message if symptom.is_error else None
        if symptom is Symptom.ILL_FORMED:
            error = broken_rule(evidence.message or "")
        return Appearance(frozenset([symptom]), evidence.stage, error)

    def is_same_as(self, other: "Appearance") -> bool:
        """The symptom and the stage agree, and so does the most exact detail that both have."""
        if self.symptoms.isdisjoint(other.symptoms):
            return False
        if self.stage and other.stage and self.stage != other.stage:
            return False
        if self.identity is not None and other.identity is not None:
            return self.identity == other.identity
        return not (self.error and other.error) or gist(self.error) == gist(other.error)
