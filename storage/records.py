"""What goes into the database and comes out of it."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class StoredCase:
    model: bytes  # an ONNX ModelProto
    inputs: bytes  # an ONNX SequenceProto: input sets of tensors
    pipeline: str


@dataclass(frozen=True)
class TvmBuild:
    build: str
    version: str
    llvm: str
    onnx: str
    python: str
    system: str


@dataclass(frozen=True)
class Origin:
    """Where a failing case came from."""

    seed: str
    mutations: tuple[str, ...] = ()
    seed_passes: bool = False


@dataclass(frozen=True)
class Evidence:
    """A signature, and what its smallest case shows."""

    operator: str
    symptom: str
    verdict: str
    identity: str
    condition_keys: tuple[str, ...]
    title: str
    reason: str
    conditions: tuple[str, ...]
    operators: tuple[str, ...]
    pipeline: str
    stage: str
    message: str | None
    expected: str | None
    actual: str | None
    source: str | None
    raised_at: str | None
    compiler_pass: str | None
    is_shrunk: bool


@dataclass(frozen=True)
class StoredSignature:
    id: int
    finding_id: int
    is_lead: bool
    hits: int
    audited_hits: int  # the count at which a hit was last shrunk in full
    evidence: Evidence


@dataclass(frozen=True)
class Finding:
    """One cause. Its lead signature speaks for it."""

    id: int
    status: str
    evidence: Evidence
    origin: Origin
    affects: tuple[str, ...]
    hits: int
    tvm_version: str
    tvm_build: str
    first_seen: datetime
    last_seen: datetime


@dataclass(frozen=True)
class FindingFilter:
    operator: str | None = None
    symptom: str | None = None
    verdict: str | None = None
    status: str | None = None
    since: datetime | None = None
    search: str | None = None


@dataclass(frozen=True)
class Suspect:
    """A failure that waits for triage."""

    key: str
    symptom: str
    priority: int  # lowest first
    size: int
    case: StoredCase
    origin: Origin
    is_audit: bool = False  # a hit that is shrunk all the same


@dataclass(frozen=True)
class KeptMutant:
    operator: str  # the one whose time it shares
    case: StoredCase
    origin: Origin


@dataclass(frozen=True)
class Reachable:
    """What full coverage of one TVM's importer would be."""

    statements: int
    statements_run_on_import: int
    versions: tuple[str, ...]  # such as Add-14


@dataclass(frozen=True)
class Replay:
    """How a finding's case did on one TVM."""

    tvm: TvmBuild
    symptom: str | None  # None if it passes
    is_same_failure: bool


@dataclass(frozen=True)
class Run:
    """One call of `fuzz`."""

    id: int
    tvm_build: str
    tvm_version: str
    workers: int
    started: datetime
    updated: datetime
