"""The triage queue. It is in the database so that a waiting failure survives the campaign."""

from collections.abc import Collection

import sqlalchemy as sa

from storage.database import Transaction
from storage.records import Origin, StoredCase, Suspect
from storage.rows import columns, record
from storage.tables import suspects

KEPT_A_KEY = 3
MAX_ATTEMPTS = 3


def add(db: Transaction, tvm_build: str, suspect: Suspect) -> None:
    """Queue a suspect, if it is among the smallest few of its key."""
    db.execute(suspects.insert().values(**columns(suspect), tvm_build=tvm_build))
    alike = (suspects.c.tvm_build == tvm_build, suspects.c.key == suspect.key)
    order = (suspects.c.is_audit, suspects.c.size, suspects.c.id)
    surplus = sa.select(suspects.c.id).where(*alike).order_by(*order).offset(KEPT_A_KEY)
    db.execute(suspects.delete().where(suspects.c.id.in_(surplus)))


def next_in_line(
    db: Transaction, tvm_build: str, leased_keys: Collection[str]
) -> tuple[int, Suspect] | None:
    query = (
        sa.select(suspects)
        .where(suspects.c.tvm_build == tvm_build, suspects.c.key.not_in(leased_keys))
        .order_by(suspects.c.attempts, suspects.c.priority, suspects.c.size, suspects.c.id)
    )
    row = db.execute(query.limit(1)).first()
    if row is None:
        return None
    return row.id, record(Suspect, row, case=record(StoredCase, row), origin=record(Origin, row))


def remove(db: Transaction, suspect_id: int) -> None:
    db.execute(suspects.delete().where(suspects.c.id == suspect_id))


def note_lost_attempt(db: Transaction, suspect_id: int) -> None:
    """A suspect that keeps killing its worker is given up."""
    one = suspects.c.id == suspect_id
    db.execute(suspects.update().where(one).values(attempts=suspects.c.attempts + 1))
    db.execute(suspects.delete().where(one, suspects.c.attempts >= MAX_ATTEMPTS))


def waiting(db: Transaction) -> int:
    query = sa.select(sa.func.count()).select_from(suspects).where(~suspects.c.is_audit)
    return db.execute(query).scalar_one()
