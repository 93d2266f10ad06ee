"""Take in another campaign's findings. Doing it again, or both ways, counts nothing twice."""

from collections import Counter
from dataclasses import dataclass, replace

from fuzzer.findings.registry import FindingRegistry
from fuzzer.vocabulary import Status
from storage import findings, marks, replays, signatures, upstream
from storage.database import Transaction
from storage.records import Entry, Evidence, Finding, Mark


@dataclass(frozen=True)
class Merged:
    ids: dict[int, int]  # of each finding there, to its id here
    new: tuple[int, ...]


def merge(theirs: Transaction, ours: Transaction) -> Merged:
    registries = {}
    for tvm, first_seen in replays.tvms(theirs).items():
        replays.add_tvm(ours, tvm, first_seen)
        upstream.add(ours, tvm.build, upstream.matched_on(theirs, tvm.build))
        registries[tvm.build] = FindingRegistry(ours, tvm)
    before = set(findings.all_ids(ours))
    incoming = findings.by_ids(theirs, findings.all_ids(theirs))
    # All are matched before any is entered, so that what is apart there is not joined here.
    kin = [registries[f.tvm_build].finding_of_kin(_evidence(theirs, f)) for f in incoming]
    ids = {}
    for finding, match in zip(incoming, kin, strict=True):
        ids[finding.id] = here = match or findings.add(ours, finding.tvm_build, finding.first_seen)
        _take_signatures(finding, theirs, ours, here, registries[finding.tvm_build])
    for there, here in ids.items():
        tried = {replay.tvm.build for replay in replays.of_finding(ours, here)}
        for replay in replays.of_finding(theirs, there):
            if replay.tvm.build not in tried:
                replays.put(ours, here, replay)
        _take_marks(marks.of_finding(theirs, there), ours, here, ids)
    return Merged(ids, tuple(sorted({*ids.values()} - before)))


def _evidence(db: Transaction, finding: Finding) -> list[Evidence]:
    return [row.evidence for row in signatures.of_finding(db, finding.id)]


def _take_signatures(
    finding: Finding, theirs: Transaction, ours: Transaction, here: int, registry: FindingRegistry
) -> None:
    for row in signatures.of_finding(theirs, finding.id):
        exhibit = signatures.exhibit(theirs, row.id)
        filed = registry.file(ours, Entry(row.evidence, row.origin, exhibit), here)
        hits, last_seen = Counter(signatures.hits_by_campaign(theirs, row.id)), row.last_seen
        if not filed.is_new_signature:
            hits |= Counter(signatures.hits_by_campaign(ours, filed.row.id))  # the larger of each
            last_seen = max(last_seen, filed.row.last_seen)
        signatures.set_hits(ours, filed.row.id, hits, last_seen)
        signatures.add_versions(ours, [(filed.row.id, version) for version in exhibit.versions])


def _take_marks(history: list[Mark], ours: Transaction, here: int, ids: dict[int, int]) -> None:
    known = {mark.at for mark in marks.of_finding(ours, here)}
    for mark in history:
        original = ids[mark.duplicate_of] if mark.duplicate_of else None
        # Here the two may be one finding already, or folded the other way.
        is_circular = original is not None and here in marks.chain(ours, original)
        if mark.at not in known and not (mark.status == Status.DUPLICATE and is_circular):
            marks.add(ours, here, replace(mark, duplicate_of=original))
