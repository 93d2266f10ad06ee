"""Enter discoveries and hits in the database, one finding for each cause."""

from collections.abc import Mapping

from fuzzer.triage.grouping import same_cause
from fuzzer.triage.job import Discovery
from fuzzer.triage.records import evidence_of, signature_of, stored
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Status, Symptom
from storage import findings
from storage.database import Transaction
from storage.records import Evidence, Origin, Replay, StoredSignature, TvmBuild


class Ledger:
    """The signatures of one TVM build. Those of other builds are other findings."""

    def __init__(self, db: Transaction, tvm: TvmBuild) -> None:
        self.tvm = tvm
        findings.add_tvm(db, tvm)
        self._reload(db)

    @property
    def signatures(self) -> list[Signature]:
        return list(self._known)

    def finding_id(self, signature: Signature) -> int:
        return self._known[signature].finding_id

    def add_hits(self, db: Transaction, hits: Mapping[Signature, int]) -> None:
        findings.add_hits(db, {self._known[signature].id: n for signature, n in hits.items()})

    def is_due_for_audit(self, db: Transaction, signature: Signature) -> bool:
        return findings.claim_audit(db, self._known[signature].id)

    def enter(self, db: Transaction, discovery: Discovery, origin: Origin) -> int | None:
        """Store a signature if it is new, and return its finding's id if that is too."""
        if discovery.signature not in self._known:
            self._reload(db)  # another command may have entered it
        if discovery.signature in self._known:
            self.add_hits(db, {discovery.signature: 1})
            return None
        kin = [row for known, row in self._known.items() if same_cause(known, discovery.signature)]
        finding_id = kin[0].finding_id if kin else findings.add_finding(db, self.tvm.build)
        evidence = evidence_of(discovery)
        smallest, original = stored(discovery.diagnosis.failure.case), stored(discovery.original)
        signature_id = findings.add_signature(db, finding_id, evidence, origin, smallest, original)
        if not kin or _speaks_better(db, finding_id, evidence):
            findings.set_lead(db, finding_id, signature_id)
            findings.put_replay(db, finding_id, Replay(self.tvm, evidence.symptom, True))
        self._known[discovery.signature] = StoredSignature(
            signature_id, finding_id, False, 1, 1, evidence
        )
        return None if kin else finding_id

    def _reload(self, db: Transaction) -> None:
        rows = findings.signatures_on(db, self.tvm.build)
        self._known = {signature_of(row.evidence): row for row in rows}


def _speaks_better(db: Transaction, finding_id: int, evidence: Evidence) -> bool:
    """A finding that somebody has acted on keeps its title and its case."""
    finding = findings.get(db, finding_id)
    assert finding is not None
    return finding.status == Status.NEW and _clarity(evidence) < _clarity(finding.evidence)


def _clarity(evidence: Evidence) -> tuple[bool, int, int, bool]:
    # Where a shape is sometimes wrong, the wrong values of other cases follow from that.
    is_wrong_shape = evidence.symptom == Symptom.WRONG_SHAPE
    return (
        not evidence.is_shrunk,
        len(evidence.operators),
        len(evidence.conditions),
        not is_wrong_shape,
    )
