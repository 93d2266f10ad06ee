"""What has become of findings: their statuses, links and duplicates, and the history of those."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import sqlalchemy as sa

from storage.database import Transaction
from storage.records import Mark
from storage.rows import among, record
from storage.tables import findings, marks

_ONE_FINDING = findings.update().where(findings.c.id == sa.bindparam("finding"))


def add(db: Transaction, finding_id: int, mark: Mark) -> None:
    add_to_each(db, {finding_id: mark})


def add_to_each(db: Transaction, new: Mapping[int, Mark]) -> None:
    """Make each mark the newest of its finding, even if an older mark's clock was ahead."""
    newest = {its_id: just_after(history) for its_id, history in by_finding(db, new).items()}
    put(db, {n: [replace(m, at=max(m.at, newest.get(n, m.at)))] for n, m in new.items()})


def put(db: Transaction, more: Mapping[int, Sequence[Mark]]) -> None:
    """Add marks with their own times. A finding takes the status of its newest mark."""
    if not more:
        return
    rows = [{"finding_id": its_id, **vars(mark)} for its_id, its in more.items() for mark in its]
    db.execute(marks.insert(), rows)
    statuses = [
        {
            "finding": finding_id,
            "status": history[-1].status,
            "duplicate_of": history[-1].duplicate_of,
            "url": link_of(history),
            "folded_into": None,
        }
        for finding_id, history in by_finding(db, more).items()
    ]
    db.execute(_ONE_FINDING, statuses)
    if folds := originals(db):
        ends = [{"finding": each, "folded_into": chain(each, folds)[-1]} for each in folds]
        db.execute(_ONE_FINDING, ends)


def link_of(history: Sequence[Mark]) -> str | None:
    """The link of the newest mark that has one. An empty link removes those before it."""
    return next((each.url for each in reversed(history) if each.url is not None), None) or None


def just_after(history: Sequence[Mark]) -> datetime:
    return history[-1].at + timedelta.resolution


def of_finding(db: Transaction, finding_id: int) -> list[Mark]:
    """Oldest first."""
    return by_finding(db, [finding_id]).get(finding_id, [])


def by_finding(db: Transaction, ids: Collection[int]) -> dict[int, list[Mark]]:
    """The history of each of these that has one, oldest first."""
    query = sa.select(marks).where(among(marks.c.finding_id, ids)).order_by(marks.c.at, marks.c.id)
    histories = defaultdict(list)
    for row in db.execute(query):
        histories[row.finding_id].append(record(Mark, row))
    return dict(histories)


def with_status(db: Transaction, status: str) -> list[int]:
    return list(db.scalars(sa.select(findings.c.id).filter_by(status=status)))


def status_of(db: Transaction, finding_id: int) -> str:
    return str(db.scalar(sa.select(findings.c.status).filter_by(id=finding_id)))


def originals_with_status(db: Transaction, ids: Collection[int], status: str) -> list[int]:
    """Those of these findings that have this status. A duplicate stands for its original."""
    member = findings.alias()
    ends = sa.select(sa.func.coalesce(member.c.folded_into, member.c.id))
    query = sa.select(findings.c.id).where(findings.c.id.in_(ends.where(among(member.c.id, ids))))
    return list(db.scalars(query.filter_by(status=status)))


def duplicates_of(db: Transaction, finding_id: int) -> list[int]:
    return list(db.scalars(sa.select(findings.c.id).filter_by(folded_into=finding_id)))


def originals(db: Transaction) -> dict[int, int]:
    """Map each duplicate to the finding that it is a duplicate of."""
    query = sa.select(findings.c.id, findings.c.duplicate_of).filter_by(status="duplicate")
    return {row.id: row.duplicate_of for row in db.execute(query)}


def chain(finding_id: int, originals: Mapping[int, int]) -> list[int]:
    """A finding, what it is a duplicate of, and so on."""
    found = [finding_id]
    while found[-1] in originals and originals[found[-1]] not in found:
        found.append(originals[found[-1]])
    return found
