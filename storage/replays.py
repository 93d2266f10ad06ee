"""TVM builds, and how findings do on them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.records import Replay, TvmBuild
from storage.rows import record
from storage.tables import now, replays, tvm_builds


def add_tvm(db: Transaction, tvm: TvmBuild, first_seen: datetime | None = None) -> None:
    row = insert(tvm_builds).values(**asdict(tvm), first_seen=first_seen or now())
    db.execute(row.on_conflict_do_nothing())


def tvms(db: Transaction) -> dict[TvmBuild, datetime]:
    """With when each was first seen, and in that order."""
    rows = db.execute(sa.select(tvm_builds).order_by(tvm_builds.c.first_seen))
    return {record(TvmBuild, row): row.first_seen for row in rows}


def put(db: Transaction, finding_id: int, replay: Replay) -> None:
    add_tvm(db, replay.tvm)
    put_all(db, [(finding_id, replay)])


def put_all(db: Transaction, results: Iterable[tuple[int, Replay]]) -> None:
    """Each pair is a finding's id and its replay on a build that is stored."""
    row = insert(replays)
    outcome = {name: row.excluded[name] for name in ("symptom", "is_same_failure")}
    if rows := [
        {"finding_id": finding_id, "tvm_build": replay.tvm.build}
        | {name: getattr(replay, name) for name in outcome}
        for finding_id, replay in results
    ]:
        db.execute(row.on_conflict_do_update(set_=outcome), rows)


def by_finding(db: Transaction) -> dict[int, list[Replay]]:
    builds, found = {tvm.build: tvm for tvm in tvms(db)}, defaultdict(list)
    for finding_id, build, symptom, is_same_failure in db.execute(sa.select(replays)):
        found[finding_id].append(Replay(builds[build], symptom, is_same_failure))
    return found


def of_finding(db: Transaction, finding_id: int) -> list[Replay]:
    """In the order in which the builds were first seen."""
    query = (
        sa.select(replays, tvm_builds).join(tvm_builds).where(replays.c.finding_id == finding_id)
    )
    rows = db.execute(query.order_by(tvm_builds.c.first_seen))
    return [record(Replay, row, tvm=record(TvmBuild, row)) for row in rows]
