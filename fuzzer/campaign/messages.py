"""What passes between the driver and a worker."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import onnx_ir as ir

from fuzzer.campaign.plan import Ablation
from fuzzer.execute.limits import Limits
from fuzzer.graph.case import Case
from fuzzer.graph.packing import stored
from fuzzer.judge.context import Diagnosis
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Symptom, Verdict
from storage.records import Entry, KeptMutant, Neighbour, Origin, Purpose, Suspect


@dataclass(frozen=True)
class WorkerSettings:
    python: str | None
    operators: Sequence[str]
    limits: Limits
    environment: Mapping[str, str]
    ablation: Ablation


@dataclass(frozen=True)
class Seed:
    name: str
    case: Case
    operators: tuple[str, ...]

    @staticmethod
    def of(name: str, case: Case) -> "Seed":
        found = [node.op_type for node in ir.from_proto(case.proto).graph.all_nodes()]
        computing = [operator for operator in found if operator != "Constant"]
        return Seed(name, case, tuple(dict.fromkeys(computing or found)))


@dataclass(frozen=True)
class Feature:
    name: str


# What any worker has learnt, passed on to all of them.
Broadcast = Signature | KeptMutant | Feature


@dataclass(frozen=True)
class NewCoverage:
    """Features that were new to a worker, and the mutant that reached them, if worth keeping."""

    features: tuple[str, ...]
    mutant: KeptMutant | None


@dataclass
class Batch:
    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    hits: Counter[Signature] = field(default_factory=Counter)
    versions: set[tuple[Signature, int]] = field(default_factory=set)  # of the operators hit
    audits: dict[Signature, Suspect] = field(default_factory=dict)  # a sample of the hits
    suspects: list[Suspect] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    surveys: dict[int, list[Neighbour]] = field(default_factory=dict)  # by signature id
    coverage: list[NewCoverage] = field(default_factory=list)
    mutants: list[Case] = field(default_factory=list)  # all that were tested, on request
    own_errors: list[str] = field(default_factory=list)  # tracebacks of Mutagraph's own bugs
    compiles: int = 0  # what it cost, in a unit that is the same on every run

    def absorb(self, other: "Batch") -> None:
        """Many batches cost the database little more than one."""
        for name, count in other.counts.items():
            self.counts[name] += count
        self.hits.update(other.hits)
        self.versions |= other.versions
        self.audits |= other.audits
        self.suspects += other.suspects
        self.entries += other.entries
        self.surveys |= other.surveys
        self.coverage += other.coverage
        self.mutants += other.mutants
        self.own_errors += other.own_errors
        self.compiles += other.compiles


@dataclass(frozen=True)
class Fuzzing:
    tests: int
    random_seed: str


@dataclass(frozen=True)
class Triaging:
    suspect_id: int
    suspect: Suspect


Task = Fuzzing | Triaging


@dataclass(frozen=True)
class Finished:
    task: Task
    worker: int
    sequence: int
    batch: Batch | None  # None if the worker was lost
    death: str = ""


def suspect(diagnosis: Diagnosis, origin: Origin, purpose: Purpose = Purpose.TRIAGE) -> Suspect:
    case, symptom = diagnosis.failure.case, diagnosis.failure.symptom
    priority = _priority(purpose, diagnosis.verdict, symptom)
    key = Signature.of(diagnosis).key
    return Suspect(key, symptom, priority, _size(case), stored(case), origin, purpose)


def survey_request(signature_id: int, entry: Entry) -> Suspect:
    evidence = entry.evidence
    priority = _priority(Purpose.SURVEY, Verdict(evidence.verdict), Symptom(evidence.symptom))
    case, size = entry.exhibit.smallest, len(evidence.conditions)
    return Suspect(
        str(signature_id), evidence.symptom, priority, size, case, entry.origin, Purpose.SURVEY
    )


def _priority(purpose: Purpose, verdict: Verdict, symptom: Symptom) -> int:
    """Triage first, then surveys, then audits. In each, bugs first, and wrong results first."""
    tier = [Purpose.TRIAGE, Purpose.SURVEY, Purpose.AUDIT].index(purpose)
    return (tier * len(Verdict) + verdict.rank) * len(Symptom) + symptom.rank


def _size(case: Case) -> int:
    return 1000 * len(case.nodes) + case.elements
