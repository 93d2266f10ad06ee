"""Enter signatures and hits in the database, one finding for each cause."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from fuzzer.findings.grouping import key_of, key_without_place
from fuzzer.findings.regressions import RegressionWatch
from fuzzer.triage.evidence import signature_of
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Status, Symptom
from storage import findings, replays, signatures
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
        self.asked_upstream: set[str] = set()  # the catalogue's cases that have been queued
        self._known: dict[Signature, StoredSignature] = {}
        self._findings: dict[str, int] = {}  # by key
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
            self._remember(row)

    def add_hits(self, db: Transaction, hits: Mapping[Signature, int]) -> None:
        signatures.add_hits(db, {self._known[signature].id: n for signature, n in hits.items()})
        self.regressions.check(db, (self._known[signature] for signature in hits))

    def add_versions(self, db: Transaction, hit_on: Iterable[tuple[Signature, int]]) -> None:
        signatures.add_versions(db, [(self._known[each].id, version) for each, version in hit_on])

    def claim_audits(self, db: Transaction, among: Collection[Signature]) -> list[Signature]:
        due = signatures.claim_audits(db, [self._known[each].id for each in among]) if among else ()
        return [signature for signature in among if self._known[signature].id in due]

    def enter(self, db: Transaction, entry: Entry) -> Entered:
        """What has just been seen: a signature if it is new, and otherwise a hit."""
        self.catch_up(db)
        kin = self.finding_of_kin([entry.evidence])
        entered = self.file(db, entry, kin or findings.add(db, self.tvm.build))
        if entered.is_new_signature:
            self.regressions.check(db, [entered.row])
        else:
            self.add_hits(db, {signature_of(entry.evidence): 1})
        return replace(entered, is_new_finding=kin is None)

    def file(self, db: Transaction, entry: Entry, finding_id: int) -> Entered:
        """Store a signature in this finding, unless it is known."""
        if known := self._known.get(signature_of(entry.evidence)):
            return Entered(known)
        leads = _speaks_better(db, finding_id, entry.evidence)
        row = signatures.add(db, finding_id, entry)
        self._remember(row)
        if leads:
            signatures.set_lead(db, finding_id, row.id)
            replays.put(db, finding_id, Replay(self.tvm, entry.evidence.symptom, True))
        return Entered(row, is_new_signature=True, leads=leads)

    def finding_of_kin(self, group: Collection[Evidence]) -> int | None:
        """The finding that holds any of these, or else a signature with the same key."""
        held = [row.finding_id for each in group if (row := self._known.get(signature_of(each)))]
        keys = (key(each) for key in (key_of, key_without_place) for each in group)
        return next(filter(None, [*held, *map(self._findings.get, keys)]), None)

    def _remember(self, row: StoredSignature) -> None:
        self._known[signature_of(row.evidence)], self._newest_id = row, row.id
        self._findings.setdefault(key_of(row.evidence), row.finding_id)


def _speaks_better(db: Transaction, finding_id: int, evidence: Evidence) -> bool:
    """A finding that somebody has acted on keeps its title and its case."""
    if (lead := signatures.lead_with_status(db, finding_id)) is None:
        return True
    present, status = lead
    return status == Status.NEW and clarity(evidence) < clarity(present)


def clarity(evidence: Evidence) -> tuple[bool, int, int, bool]:
    """The lowest leads a finding."""
    # Where a shape is sometimes wrong, the wrong values of other cases follow from that.
    is_wrong_shape = evidence.symptom == Symptom.WRONG_SHAPE
    return (
        not evidence.is_shrunk,
        len(evidence.operators),
        len(evidence.conditions),
        not is_wrong_shape,
    )
