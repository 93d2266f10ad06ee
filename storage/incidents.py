"""Samples of Mutagraph's own faults, each with the case on which it showed."""

from collections.abc import Collection
from dataclasses import asdict, fields

import sqlalchemy as sa

from storage.database import Transaction
from storage.records import Incident, StoredCase, StoredIncident
from storage.rows import numbered, record
from storage.tables import incidents

KEPT_A_SUMMARY = 3
KEPT_A_KIND = 150

_WITHOUT_CASE = sa.select(*(incidents.c[field.name] for field in fields(StoredIncident)))


def add(db: Transaction, tvm_build: str, arrivals: Collection[Incident]) -> None:
    """Keep the newest few of each summary. If a kind has too many, drop repeats first."""
    if not arrivals:
        return
    for each in arrivals:
        case = asdict(each.case) if each.case else {}
        words = {"kind": each.kind, "summary": each.summary, "detail": each.detail}
        db.execute(incidents.insert().values(tvm_build=tvm_build), words | case)
    kept = sa.select(*incidents.c["id", "kind", "summary"], (-incidents.c.id).label("age"))
    ranked = numbered(kept, "rank", within=("kind", "summary"), order=["age"])
    placed = numbered(ranked, "place", within=["kind"], order=("rank", "age")).subquery()
    is_surplus = (placed.c.rank > KEPT_A_SUMMARY) | (placed.c.place > KEPT_A_KIND)
    surplus = sa.select(placed.c.id).where(is_surplus)
    db.execute(incidents.delete().where(incidents.c.id.in_(surplus)))


def newest_of_each_summary(db: Transaction) -> list[StoredIncident]:
    newest = sa.select(sa.func.max(incidents.c.id)).group_by(*incidents.c["kind", "summary"])
    rows = db.execute(_WITHOUT_CASE.where(incidents.c.id.in_(newest)).order_by(incidents.c.id))
    return [record(StoredIncident, row) for row in rows]


def with_cases(db: Transaction) -> list[tuple[StoredIncident, StoredCase | None]]:
    return [
        (record(StoredIncident, row), record(StoredCase, row) if row.model else None)
        for row in db.execute(sa.select(incidents).order_by(incidents.c.id))
    ]
