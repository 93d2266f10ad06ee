"""Record what has become of a finding."""

from fuzzer.errors import UsageError
from fuzzer.text.links import web_address
from fuzzer.vocabulary import Status
from storage import marks
from storage.database import Transaction
from storage.records import Mark
from storage.tables import now

SAME_CAUSE, OTHER_CAUSE = "by regroup: the same cause", "by regroup: a cause of its own"
BY_MERGE = "by merge: this stands, of the marks of two databases"
# No person has made a mark with one of these notes. The last is that of release 62a2ba8.
OWN_NOTES = (SAME_CAUSE, OTHER_CAUSE, BY_MERGE, "a simpler case shows the same failure")


def mark_finding(
    db: Transaction,
    finding_id: int,
    status: Status,
    url: str | None,
    of: int | None,
    note: str | None,
) -> None:
    """An empty `url` removes the link."""
    if status is Status.DUPLICATE and of is None:
        raise UsageError("a duplicate needs its original: pass --of ID")
    if status is not Status.DUPLICATE and of is not None:
        raise UsageError(f"--of goes with the status duplicate, not with {status}")
    if of == finding_id:
        raise UsageError(f"finding {of} cannot be a duplicate of itself")
    if of is not None and finding_id in marks.chain(of, marks.originals(db)):
        raise UsageError(f"finding {of} is itself a duplicate of {finding_id}; mark it new first")
    link = url and url.strip() and web_address(url)
    marks.add(db, finding_id, Mark(now(), status, link, of, note or None))
