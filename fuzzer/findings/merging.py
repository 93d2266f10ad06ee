"""Take in another campaign's findings. Doing it again, or both ways, counts nothing twice.

A running campaign waits for this transaction, so it reads and writes in bulk.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from fuzzer.findings.kinship import dismissed_in
from fuzzer.findings.merged_marks import take_marks
from fuzzer.findings.registry import FindingRegistry, clarity
from fuzzer.triage.evidence import signature_of
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Status
from storage import findings, hits, marks, replays, signatures, upstream
from storage.copying import copy_signatures
from storage.database import Transaction
from storage.records import Evidence, Replay, StoredSignature, TvmBuild


@dataclass(frozen=True)
class Merged:
    ids: dict[int, int]  # of each finding there, to its id here
    new: tuple[int, ...]


class Contents:
    """All of a database that a merge compares. The cases stay in the file."""

    def __init__(self, db: Transaction) -> None:
        self.db, self.tvms = db, replays.tvms(db)
        self.rows = {tvm.build: signatures.on_tvm(db, tvm.build) for tvm in self.tvms}
        self.hits, self.replays = hits.by_signature(db), replays.by_finding(db)
        self.by_signature: dict[tuple[str, Signature], list[StoredSignature]] = defaultdict(list)
        for build, rows in self.rows.items():
            for row in rows:
                self.by_signature[build, signature_of(row.evidence)].append(row)

    def hits_of(self, rows: Iterable[StoredSignature]) -> Counter[str]:
        return sum((self.hits[row.id] for row in rows), Counter())


def merge(theirs: Contents, db: Transaction) -> Merged:
    ours = Contents(db)
    for tvm, first_seen in theirs.tvms.items():
        replays.add_tvm(db, tvm, first_seen)
        upstream.add(db, tvm.build, upstream.matched_on(theirs.db, tvm.build))
    merged, narrower = _take_findings(theirs, ours)
    _take_replays(theirs, ours, merged.ids)
    _take_signatures(theirs, ours, merged)
    take_marks(marks.by_finding(theirs.db, merged.ids.keys() - narrower), db, merged.ids)
    return merged


def _take_findings(theirs: Contents, ours: Contents) -> tuple[Merged, set[int]]:
    """All are matched before any is entered, so that what is apart there is not joined here.

    The set has those whose dismissal is for only a part of their finding here.
    """
    kin: dict[int, int | None] = {}
    dismissed, narrower = dismissed_in(theirs.db), set()
    for tvm in theirs.tvms:
        registry = FindingRegistry(ours.db, tvm)
        groups: dict[int, list[Evidence]] = defaultdict(list)
        for row in sorted(theirs.rows[tvm.build], key=lambda row: not row.is_lead):
            groups[row.finding_id].append(row.evidence)
        for there, group in groups.items():
            kin[there] = registry.finding_of_kin(group, there in dismissed)
            here = [ours.by_signature.get((tvm.build, signature_of(each))) for each in group]
            if kin[there] is None and all(here):  # it would have no signature of its own
                kin[there] = next(filter(None, here))[0].finding_id
                narrower |= dismissed.keys() & {there}
    new = findings.copy(theirs.db, ours.db, [there for there, here in kin.items() if not here])
    ids = {there: kin[there] or new[there] for there in sorted(kin)}
    return Merged(ids, (*new.values(),)), narrower


def _take_replays(theirs: Contents, ours: Contents, ids: Mapping[int, int]) -> None:
    tried = {(here, each.tvm.build) for here, its in ours.replays.items() for each in its}
    offered = ((ids[there], each) for there, its in theirs.replays.items() for each in its)
    replays.put_all(ours.db, [(n, each) for n, each in offered if (n, each.tvm.build) not in tried])


def _take_signatures(theirs: Contents, ours: Contents, merged: Merged) -> None:
    unknown = [
        row
        for key, rows in theirs.by_signature.items()
        if key not in ours.by_signature
        for row in rows
    ]
    new_findings = set(merged.new)
    homes = {row.id: merged.ids[row.finding_id] for row in sorted(unknown, key=lambda row: row.id)}
    # A lead that is known here stays in its finding, so another may have to take its place.
    firsts = {homes[row.id]: row.id for row in sorted(unknown, key=lambda row: row.is_lead)}
    leads = {firsts[home] for home in new_findings}
    ids = copy_signatures(theirs.db, ours.db, homes, leads)
    more: dict[int, tuple[Counter[str], datetime]] = {
        ids[row.id]: (theirs.hits[row.id], row.last_seen) for row in unknown
    }
    for key in theirs.by_signature.keys() & ours.by_signature.keys():
        their_rows, our_rows = theirs.by_signature[key], ours.by_signature[key]
        ids |= {row.id: our_rows[0].id for row in their_rows}
        if lacking := theirs.hits_of(their_rows) - ours.hits_of(our_rows):
            more[our_rows[0].id] = lacking, max(row.last_seen for row in their_rows)
    hits.add(ours.db, more)
    versions = signatures.all_versions(theirs.db)
    signatures.add_versions(ours.db, [(ids[there], version) for there, version in versions])
    _let_the_clearest_lead(ours, {ids[row.id]: (homes[row.id], row.evidence) for row in unknown})


def _let_the_clearest_lead(ours: Contents, joined: Mapping[int, tuple[int, Evidence]]) -> None:
    """A finding that somebody has acted on keeps its title and its case."""
    untouched = set(marks.with_status(ours.db, Status.NEW))
    leads: dict[int, tuple[TvmBuild, Evidence]] = {
        row.finding_id: (tvm, row.evidence)
        for tvm in ours.tvms
        for row in ours.rows[tvm.build]
        if row.is_lead and row.finding_id in untouched
    }
    for signature_id, (finding_id, evidence) in joined.items():
        if finding_id in leads and clarity(evidence) < clarity(leads[finding_id][1]):
            tvm, _ = leads[finding_id]
            leads[finding_id] = tvm, evidence
            signatures.set_lead(ours.db, finding_id, signature_id)
            replays.put(ours.db, finding_id, Replay(tvm, evidence.symptom, is_same_failure=True))
