"""Runs, the batches that they have committed, and the campaign's counters."""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.records import Run
from storage.rows import record
from storage.tables import batches, counters, now, runs, tvm_builds


def start_run(db: Transaction, tvm_build: str, workers: int) -> int:
    db.execute(batches.delete())  # no batch of an earlier run can still arrive
    statement = runs.insert().values(tvm_build=tvm_build, workers=workers).returning(runs.c.id)
    return int(db.execute(statement).scalar_one())


def last_run(db: Transaction) -> Run | None:
    query = sa.select(runs, tvm_builds.c.version.label("tvm_version")).join(tvm_builds)
    row = db.execute(query.order_by(runs.c.id.desc()).limit(1)).first()
    return None if row is None else record(Run, row)


def claim_batch(db: Transaction, run_id: int, worker: int, sequence: int) -> bool:
    """False if this batch has been committed already, so that none counts twice."""
    row = insert(batches).values(run_id=run_id, worker=worker, last_sequence=sequence)
    claim = row.on_conflict_do_update(
        set_={"last_sequence": sequence}, where=batches.c.last_sequence < sequence
    )
    db.execute(runs.update().where(runs.c.id == run_id).values(updated=now()))
    return bool(db.execute(claim).rowcount)


def add_counts(db: Transaction, counts: Mapping[str, float]) -> None:
    if counts:
        row = insert(counters)
        added = row.on_conflict_do_update(set_={"value": counters.c.value + row.excluded.value})
        db.execute(added, [{"name": name, "value": value} for name, value in counts.items()])


def counts(db: Transaction) -> dict[str, float]:
    return {row.name: row.value for row in db.execute(sa.select(counters))}
