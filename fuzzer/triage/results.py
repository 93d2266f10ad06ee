"""What triage has to say, as plain records for the database."""

from collections import Counter
from dataclasses import dataclass, field

from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.operators.schemas import version_at
from fuzzer.triage.signature import Signature
from fuzzer.triage.suspects import suspect
from fuzzer.vocabulary import Verdict
from storage.records import Entry, Incident, Neighbour, Origin, Purpose, Suspect


@dataclass
class TriageResults:
    hits: Counter[Signature] = field(default_factory=Counter)
    versions: set[tuple[Signature, int]] = field(default_factory=set)  # of the operators hit
    audits: dict[Signature, Suspect] = field(default_factory=dict)  # a sample of the hits
    entries: list[Entry] = field(default_factory=list)
    surveys: dict[int, list[Neighbour]] = field(default_factory=dict)  # by signature id
    upstream_causes: dict[str, str | None] = field(default_factory=dict)  # by a case's digest
    suspects: list[Suspect] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)

    def absorb(self, other: "TriageResults") -> None:
        self.hits.update(other.hits)
        self.versions |= other.versions
        self.audits |= other.audits
        self.entries += other.entries
        self.surveys |= other.surveys
        self.upstream_causes |= other.upstream_causes
        self.suspects += other.suspects
        self.incidents += other.incidents

    def add_hit(self, signature: Signature, failure: Failure) -> None:
        self.hits[signature] += 1
        if signature.verdict is Verdict.BUG and not signature.culprit:
            self.versions.add((signature, version_at(signature.operator, failure.case.opset)))

    def offer_audit(self, signature: Signature, hit: Diagnosis, origin: Origin) -> None:
        """It is taken up if the signature's hits have doubled."""
        if signature.may_swallow_others:
            self.audits[signature] = suspect(hit, origin, Purpose.AUDIT)
