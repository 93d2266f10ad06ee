"""Make one finding of each key. Every finding keeps its id and its marks, and no hit is lost."""

from collections import defaultdict
from dataclasses import dataclass, field

from fuzzer.findings.grouping import key_of
from fuzzer.findings.kinship import Kinship
from fuzzer.findings.marking import OTHER_CAUSE, OWN_NOTES, SAME_CAUSE
from fuzzer.findings.registry import clarity
from fuzzer.vocabulary import Status
from storage import findings, marks, replays, signatures
from storage.database import Transaction
from storage.records import Finding, Mark, Replay, StoredSignature, TvmBuild
from storage.tables import now


@dataclass
class Regrouping:
    folded: dict[int, int] = field(default_factory=dict)  # each new duplicate, to its original
    split_off: dict[int, int] = field(default_factory=dict)  # each to the finding that hid it


def regroup(db: Transaction, tvm: TvmBuild) -> Regrouping:
    """A finding stands for the key of its lead, and its other signatures go where theirs is."""
    rows, changes = signatures.on_tvm(db, tvm.build), Regrouping()
    existing = findings.by_ids(db, [row.finding_id for row in rows if row.is_lead])
    histories = marks.by_finding(db, [finding.id for finding in existing])
    marked = {n for n, its in histories.items() if any(mark.note not in OWN_NOTES for mark in its)}

    def precedence(finding: Finding) -> tuple[bool, bool, int]:
        is_marked = finding.id in marked
        return is_marked and finding.duplicate_of is not None, not is_marked, finding.id

    kinship, originals = Kinship(db, rows), marks.originals(db)
    for finding in sorted(existing, key=precedence):
        key = key_of(finding.evidence)
        owner = kinship.owner(key, [finding.evidence]) or finding.id
        if owner == finding.id or finding.id in marked:
            kinship.add(key, finding.id)
        if finding.id not in marked:
            _fold(finding, owner, originals, changes)
    _mark(db, changes)

    own_keys = {finding.id: key_of(finding.evidence) for finding in existing}
    leaving: dict[str, list[StoredSignature]] = defaultdict(list)
    for row in rows:
        # One that could not be placed stays, since nothing says that it has another cause.
        if row.evidence.cause not in (None, own_keys[row.finding_id]):
            leaving[key_of(row.evidence)].append(row)
    moves: dict[int, int] = {}
    for key, group in leaving.items():
        homes = {row.id: home for row in group if (home := kinship.owner(key, [row.evidence]))}
        moves |= homes
        if apart := [row for row in group if row.id not in homes]:
            changes.split_off[_new_finding(db, apart, tvm)] = apart[0].finding_id
    signatures.move(db, moves)
    return changes


def _fold(finding: Finding, owner: int, originals: dict[int, int], changes: Regrouping) -> None:
    if owner == finding.id and finding.duplicate_of:
        changes.split_off[finding.id] = originals.pop(finding.id)
    elif owner != finding.duplicate_of and finding.id not in marks.chain(owner, originals):
        changes.folded[finding.id] = originals[finding.id] = owner


def _mark(db: Transaction, changes: Regrouping) -> None:
    alone = {each: Mark(now(), Status.NEW, note=OTHER_CAUSE) for each in changes.split_off}
    folded = {
        duplicate: Mark(now(), Status.DUPLICATE, None, original, SAME_CAUSE)
        for duplicate, original in changes.folded.items()
    }
    marks.add_to_each(db, alone | folded)


def _new_finding(db: Transaction, group: list[StoredSignature], tvm: TvmBuild) -> int:
    lead = min(group, key=lambda row: clarity(row.evidence))
    [former] = findings.by_ids(db, [lead.finding_id])
    finding_id = findings.add(db, tvm.build, former.first_seen)
    signatures.move(db, {row.id: finding_id for row in group})
    signatures.set_lead(db, finding_id, lead.id)
    replays.put(db, finding_id, Replay(tvm, lead.evidence.symptom, is_same_failure=True))
    return finding_id
