"""Enter signatures and hits in the database, one finding for each cause."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

from fuzzer.findings.grouping import key_of, key_without_place
from fuzzer.findings.kinship import Kinship
from fuzzer.findings.regressions import RegressionWatch
from fuzzer.triage.evidence import signature_of
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Status, Symptom
from storage import findings, hits, replays, signatures
from storage.database import Transaction, others_writes
from storage.records import Entry, Evidence, Replay, StoredSignature, TvmBuild
from storage.tables import now


@dataclass(frozen=True)
class Entered:
    row: StoredSignature
    is_new_finding: bool = False
    leads: bool = False  # it has just come to speak for its finding


class FindingRegistry:
    """The signatures of one TVM build. Those of other builds are other findings."""

    def __init__(self, db: Transaction, tvm: TvmBuild) -> None:
        self.tvm = tvm
        self.regressed: list[int] = []
        self.asked_upstream: set[str] = set()  # the catalogue's cases that have been queued
        self._known: dict[Signature, StoredSignature] = {}
        self._token = hits.new_token()
        self._others_writes: object = None
        replays.add_tvm(db, tvm)
        self.catch_up(db)

    @property
    def signatures(self) -> list[Signature]:
        return list(self._known)

    def row(self, signature: Signature) -> StoredSignature:
        return self._known[signature]

    def catch_up(self, db: Transaction) -> None:
        """With other commands, which may have entered signatures or regrouped them."""
        if (state := others_writes(db)) != self._others_writes:
            self._others_writes = state
            self._kinship = Kinship(db, ())
            self._watch = RegressionWatch(self.tvm)  # it remembers keys too
            for row in signatures.on_tvm(db, self.tvm.build):
                self._remember(row)

    def add_hits(self, db: Transaction, counts: Mapping[Signature, int]) -> None:
        rows = [(self._known[signature], count) for signature, count in counts.items()]
        hits.add(db, {row.id: ({self._token: count}, now()) for row, count in rows})
        self._watch.check(db, (row for row, _ in rows))
        self.regressed += (each for each in self._watch.found if each not in self.regressed)

    def add_versions(self, db: Transaction, hit_on: Iterable[tuple[Signature, int]]) -> None:
        signatures.add_versions(db, [(self._known[each].id, version) for each, version in hit_on])

    def claim_audits(self, db: Transaction, among: Collection[Signature]) -> list[Signature]:
        due = signatures.claim_audits(db, [self._known[each].id for each in among]) if among else ()
        return [signature for signature in among if self._known[signature].id in due]

    def enter(self, db: Transaction, entry: Entry) -> Entered:
        """What has just been seen: a signature if it is new, and otherwise a hit."""
        self.catch_up(db)
        signature = signature_of(entry.evidence)
        entered = (
            Entered(self._known[signature]) if signature in self._known else self._add(db, entry)
        )
        self.add_hits(db, {signature: 1})
        return entered

    def finding_of_kin(self, group: Collection[Evidence], is_dismissed: bool = False) -> int | None:
        """The finding that holds any of these, or else a signature with the same key."""
        held = [row.finding_id for each in group if (row := self._known.get(signature_of(each)))]
        held = [each for each in held if self._kinship.admits(each, group, is_dismissed)]
        keys = (key(each) for key in (key_of, key_without_place) for each in group)
        owners = (self._kinship.owner(key, group, is_dismissed) for key in keys)
        return next(filter(None, chain(held, owners)), None)

    def is_beside_a_dismissal(self, evidence: Evidence) -> bool:
        """Whether it has a finding's key, and becomes a finding of its own all the same."""
        return self._kinship.has(key_of(evidence)) and not self.finding_of_kin([evidence])

    def _add(self, db: Transaction, entry: Entry) -> Entered:
        kin = self.finding_of_kin([entry.evidence])
        finding_id = kin or findings.add(db, self.tvm.build)
        leads = _speaks_better(db, finding_id, entry.evidence)
        row = signatures.add(db, finding_id, entry)
        self._remember(row)
        if leads:
            signatures.set_lead(db, finding_id, row.id)
            replays.put(db, finding_id, Replay(self.tvm, entry.evidence.symptom, True))
        return Entered(row, is_new_finding=kin is None, leads=leads)

    def _remember(self, row: StoredSignature) -> None:
        self._known[signature_of(row.evidence)] = row
        self._kinship.hold(row)
        self._kinship.add(key_of(row.evidence), row.finding_id)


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
