"""Make one finding of each key. Every finding keeps its id and its marks, and no hit is lost."""

from collections import defaultdict
from dataclasses import dataclass, field

from fuzzer.findings.grouping import key_of
from fuzzer.findings.marking import mark_finding
from fuzzer.findings.registry import clarity
from fuzzer.vocabulary import Status
from storage import findings, marks, replays, signatures
from storage.database import Transaction
from storage.records import Finding, Replay, StoredSignature, TvmBuild

SAME_CAUSE, OTHER_CAUSE = "by regroup: the same cause", "by regroup: a cause of its own"
# No person has made a mark with one of these notes. The last is that of release 62a2ba8.
_OWN_NOTES = (SAME_CAUSE, OTHER_CAUSE, "a simpler case shows the same failure")


@dataclass
class Regrouping:
    folded: dict[int, int] = field(default_factory=dict)  # each new duplicate, to its original
    split_off: dict[int, int] = field(default_factory=dict)  # each to the finding that hid it


def regroup(db: Transaction, tvm: TvmBuild) -> Regrouping:
    """A finding stands for the key of its lead, and its other signatures go where theirs is."""
    rows, changes = signatures.on_tvm(db, tvm.build), Regrouping()
    existing = findings.by_ids(db, [row.finding_id for row in rows if row.is_lead])
    marked = {finding.id for finding in existing if _is_marked_by_a_person(db, finding)}

    def precedence(finding: Finding) -> tuple[bool, bool, int]:
        is_marked = finding.id in marked
        return is_marked and finding.duplicate_of is not None, not is_marked, finding.id

    owners: dict[str, int] = {}
    for finding in sorted(existing, key=precedence):
        owner = owners.setdefault(key_of(finding.evidence), finding.id)
        if finding.id not in marked:
            _fold(db, finding, owner, changes)

    own_keys = {finding.id: key_of(finding.evidence) for finding in existing}
    leaving: dict[str, list[StoredSignature]] = defaultdict(list)
    for row in rows:
        # One that could not be placed stays, since nothing says that it has another cause.
        if row.evidence.cause not in (None, own_keys[row.finding_id]):
            leaving[key_of(row.evidence)].append(row)
    for key, group in leaving.items():
        if key in owners:
            signatures.move(db, [row.id for row in group], owners[key])
        else:
            changes.split_off[_new_finding(db, group, tvm)] = group[0].finding_id
    return changes


def _is_marked_by_a_person(db: Transaction, finding: Finding) -> bool:
    return any(mark.note not in _OWN_NOTES for mark in marks.of_finding(db, finding.id))


def _fold(db: Transaction, finding: Finding, owner: int, changes: Regrouping) -> None:
    if owner == finding.id and finding.duplicate_of:
        mark_finding(db, finding.id, Status.NEW, None, None, OTHER_CAUSE)
        changes.split_off[finding.id] = finding.duplicate_of
    elif owner != finding.duplicate_of and finding.id not in marks.chain(db, owner):
        mark_finding(db, finding.id, Status.DUPLICATE, None, owner, SAME_CAUSE)
        changes.folded[finding.id] = owner


def _new_finding(db: Transaction, group: list[StoredSignature], tvm: TvmBuild) -> int:
    lead = min(group, key=lambda row: clarity(row.evidence))
    [former] = findings.by_ids(db, [lead.finding_id])
    finding_id = findings.add(db, tvm.build, former.first_seen)
    signatures.move(db, [row.id for row in group], finding_id)
    signatures.set_lead(db, finding_id, lead.id)
    replays.put(db, finding_id, Replay(tvm, lead.evidence.symptom, is_same_failure=True))
    return finding_id
