"""The triage queue. It is in the database so that a waiting failure survives the campaign."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

import sqlalchemy as sa

from storage.database import Transaction
from storage.records import Origin, Purpose, StoredCase, Suspect
from storage.rows import among, columns, numbered, record
from storage.tables import suspects

KEPT_A_VARIETY = 3
KEPT_A_KEY = 48
MAX_ATTEMPTS = 3


def add(db: Transaction, tvm_build: str, arrivals: Collection[Suspect]) -> None:
    """The smallest few of each variety stay. In a full key, repeats go first, then newcomers.

    Those that triage has failed on are counted apart, so that they take no place from the others.
    """
    if not arrivals:
        return
    rows = list(map(columns, _with_a_chance(arrivals)))
    db.execute(suspects.insert().values(tvm_build=tvm_build), rows)
    keys = {suspect.key for suspect in arrivals}
    # The concatenation keeps SQLite from walking the whole line in place of the index of keys.
    alike = (
        sa.select(*suspects.c["id", "key", "purpose", "variety", "size"])
        .add_columns((suspects.c.attempts > 0).label("was_tried"))
        .where(among(suspects.c.key, keys), suspects.c.tvm_build.concat("") == tvm_build)
    )
    group = ("key", "purpose", "was_tried")
    ranked = numbered(alike, "rank", within=(*group, "variety"), order=("size", "id"))
    placed = numbered(ranked, "place", within=group, order=("rank", "id")).subquery()
    is_surplus = (placed.c.rank > KEPT_A_VARIETY) | (placed.c.place > KEPT_A_KEY)
    db.execute(suspects.delete().where(suspects.c.id.in_(sa.select(placed.c.id).where(is_surplus))))


def _with_a_chance(arrivals: Iterable[Suspect]) -> list[Suspect]:
    """The smallest first. When a large pool starts, thousands of workers send the same."""
    counts: Counter[tuple[str, ...]] = Counter()
    kept = []
    for each in sorted(arrivals, key=lambda suspect: suspect.size):
        variety = each.key, each.purpose, each.variety
        counts[variety] += 1
        if counts[variety] <= KEPT_A_VARIETY:
            kept.append(each)
    return kept


def next_in_line(
    db: Transaction,
    tvm_build: str,
    leased_keys: Collection[str],
    purpose: Purpose | None = None,
    unless: str = "",
) -> tuple[int, Suspect] | None:
    """Within a priority the oldest is first, so that no stream of smaller ones holds it back.

    `unless` is a symptom to pass over.
    """
    query = (
        sa.select(suspects)
        .where(suspects.c.tvm_build == tvm_build, suspects.c.attempts < MAX_ATTEMPTS)
        .where(~among(suspects.c.key, leased_keys), suspects.c.symptom != unless)
        .order_by(*suspects.c["attempts", "priority", "id"])
    )
    row = db.execute((query.filter_by(purpose=purpose) if purpose else query).limit(1)).first()
    return None if row is None else (row.id, _suspect(row))


def on_tvm(db: Transaction, tvm_build: str) -> list[Suspect]:
    return list(map(_suspect, db.execute(sa.select(suspects).filter_by(tvm_build=tvm_build))))


def _suspect(row: sa.Row[*tuple[Any, ...]]) -> Suspect:
    case, origin = record(StoredCase, row), record(Origin, row)
    return record(Suspect, row, case=case, origin=origin, purpose=Purpose(row.purpose))


def put_back(db: Transaction, tvm_build: str, key: str, places: int, last: int) -> None:
    """Move a key's waiting failures back in line, to priority `last` at most."""
    own = suspects.update().filter_by(key=key, tvm_build=tvm_build, purpose=Purpose.TRIAGE)
    db.execute(own.values(priority=sa.func.min(suspects.c.priority + places, last)))


def remove(db: Transaction, suspect_id: int) -> None:
    db.execute(suspects.delete().where(suspects.c.id == suspect_id))


def note_lost_attempt(db: Transaction, suspect_id: int) -> None:
    """A suspect that keeps killing its worker is set aside until the next call."""
    db.execute(suspects.update().filter_by(id=suspect_id).values(attempts=suspects.c.attempts + 1))


def set_aside(db: Transaction, suspect_id: int) -> None:
    """Until the next call, which may be of a Mutagraph that can triage it."""
    db.execute(suspects.update().filter_by(id=suspect_id).values(attempts=MAX_ATTEMPTS))


def give_another_attempt(db: Transaction) -> None:
    exhausted = suspects.update().where(suspects.c.attempts >= MAX_ATTEMPTS)
    db.execute(exhausted.values(attempts=MAX_ATTEMPTS - 1))


def count_set_aside(db: Transaction, tvm_build: str) -> int:
    """Of those that wait."""
    query = sa.select(sa.func.count()).where(suspects.c.attempts >= MAX_ATTEMPTS)
    own = query.where(suspects.c.purpose == Purpose.TRIAGE, suspects.c.tvm_build == tvm_build)
    return db.execute(own).scalar_one()


def waiting(db: Transaction, tvm_build: str | None) -> int:
    """On one TVM, or on any."""
    query = sa.select(sa.func.count()).where(suspects.c.purpose == Purpose.TRIAGE)
    if tvm_build is not None:
        query = query.where(suspects.c.tvm_build == tvm_build)
    return db.execute(query).scalar_one()
