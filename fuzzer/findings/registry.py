"""Enter signatures and hits in the database, one finding for each cause."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from fuzzer.findings.grouping import generalises, same_cause
from fuzzer.findings.marking import mark_finding
from fuzzer.findings.regressions import RegressionWatch
from fuzzer.triage.evidence import signature_of
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Status, Symptom
from storage import findings, marks, replays, signatures
from storage.database import Transaction
from storage.records import Entry, Evidence, Replay, StoredSignature, TvmBuild


@dataclass(frozen=True)
class Entered:
    row: StoredSignature
    is_new_signature: bool = False
    is_new_finding: bool = False
    leads: bool = False  # it has just come to speak for its finding


class FindingRegistry:
    """The signatures of one TVM build. Those of other builds are other findings."""

    def __init__(self, db: Transaction, tvm: TvmBuild) -> None:
        self.tvm = tvm
        self.regressions = RegressionWatch(tvm)
        self._known: dict[Signature, StoredSignature] = {}
        self._newest_id = 0
        replays.add_tvm(db, tvm)
        self.catch_up(db)

    @property
    def signatures(self) -> list[Signature]:
        return list(self._known)

    def row(self, signature: Signature) -> StoredSignature:
        return self._known[signature]

    def catch_up(self, db: Transaction) -> None:
        """With what this and other commands have entered."""
        for row in signatures.on_tvm(db, self.tvm.build, self._newest_id):
            self._known[signature_of(row.evidence)], self._newest_id = row, row.id

    def add_hits(self, db: Transaction, hits: Mapping[Signature, int]) -> None:
        signatures.add_hits(db, {self._known[signature].id: n for signature, n in hits.items()})
        self.regressions.check(db, hits)

    def add_versions(self, db: Transaction, hit_on: Iterable[tuple[Signature, int]]) -> None:
        signatures.add_versions(db, [(self._known[each].id, version) for each, version in hit_on])

    def claim_audits(self, db: Transaction, among: Collection[Signature]) -> list[Signature]:
        due = signatures.claim_audits(db, [self._known[each].id for each in among]) if among else ()
        return [signature for signature in among if self._known[signature].id in due]

    def enter(self, db: Transaction, entry: Entry) -> Entered:
        """What has just been seen: a signature if it is new, and otherwise a hit."""
        entered, signature = self.file(db, entry), signature_of(entry.evidence)
        if entered.is_new_signature:
            self.regressions.check(db, [signature])
            self._fold_special_cases(db, signature)
        else:
            self.add_hits(db, {signature: 1})
        return entered

    def file(
        self,
        db: Transaction,
        entry: Entry,
        finding_id: int | None = None,
        first_seen: datetime | None = None,
    ) -> Entered:
        """Store a signature unless it is known: in this finding, else in its kin's or a new one."""
        self.catch_up(db)
        signature = signature_of(entry.evidence)
        if signature in self._known:
            return Entered(self._known[signature])
        kin = finding_id or self.finding_of_kin([signature])
        finding_id = kin or findings.add(db, self.tvm.build, first_seen)
        row = signatures.add(db, finding_id, entry)
        self._known[signature], self._newest_id = row, row.id
        leads = not kin or _speaks_better(db, finding_id, entry.evidence)
        if leads:
            signatures.set_lead(db, finding_id, row.id)
            replays.put(db, finding_id, Replay(self.tvm, entry.evidence.symptom, True))
        return Entered(row, is_new_signature=True, is_new_finding=not kin, leads=leads)

    def finding_of_kin(self, group: Collection[Signature]) -> int | None:
        """The finding that holds any of these, or else a signature with the same cause."""
        held = [self._known[each] for each in group if each in self._known]
        kin = (
            row for known, row in self._known.items() if any(same_cause(known, s) for s in group)
        )
        return next((row.finding_id for row in held or kin), None)

    def _fold_special_cases(self, db: Transaction, general: Signature) -> None:
        """Findings that looked apart until the simpler failure behind them all was seen."""
        own = self._known[general].finding_id
        special: dict[int, bool] = {}
        for known, row in self._known.items():
            special[row.finding_id] = special.get(row.finding_id, True) and generalises(
                general, known
            )
        for each, is_special in special.items():
            if is_special and each not in marks.chain(db, own) and not marks.of_finding(db, each):
                note = "a simpler case shows the same failure"
                mark_finding(db, each, Status.DUPLICATE, None, own, note)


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
