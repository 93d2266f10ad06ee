"""The builds of TVM that a database has met."""

from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.records import TvmBuild
from storage.rows import record
from storage.tables import now, tvm_builds


def add(db: Transaction, tvm: TvmBuild, first_seen: datetime | None = None) -> None:
    row = insert(tvm_builds).values(**asdict(tvm), first_seen=first_seen or now())
    db.execute(row.on_conflict_do_nothing())


def known(db: Transaction) -> dict[TvmBuild, datetime]:
    """Each build with the time when it was first seen, in that order."""
    rows = db.execute(sa.select(tvm_builds).order_by(tvm_builds.c.first_seen))
    return {record(TvmBuild, row): row.first_seen for row in rows}
