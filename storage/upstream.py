"""The cases that upstream knows, and the findings that have their causes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.records import UpstreamCase
from storage.rows import among, record
from storage.tables import findings, signatures, upstream_cases


def add(db: Transaction, tvm_build: str, cases: Iterable[UpstreamCase]) -> None:
    if rows := [{"tvm_build": tvm_build, **asdict(case)} for case in cases]:
        row = insert(upstream_cases)
        db.execute(row.on_conflict_do_update(set_={"cause": row.excluded.cause}), rows)


def keep_only(db: Transaction, tvm_build: str, catalogue: str, digests: Collection[str]) -> None:
    """Drop the cases that a catalogue no longer holds."""
    own = upstream_cases.delete().filter_by(tvm_build=tvm_build, catalogue=catalogue)
    db.execute(own.where(~among(upstream_cases.c.digest, digests)))


def matched_on(db: Transaction, tvm_build: str) -> list[UpstreamCase]:
    rows = db.execute(sa.select(upstream_cases).filter_by(tvm_build=tvm_build))
    return [record(UpstreamCase, row) for row in rows]


def by_finding(
    db: Transaction, ids: Collection[int] | None = None
) -> dict[int, list[UpstreamCase]]:
    """The cases with each finding's cause, or that of a duplicate. `ids` limits the findings."""
    # With `findings` in the join, SQLite would pair every finding with every case of its build.
    own = signatures.c.finding_id.label("id")
    original = (
        sa.select(findings.c.folded_into)
        .where(findings.c.id == signatures.c.finding_id)
        .label("folded_into")
    )
    query = (
        sa.select(upstream_cases, own, original)
        .join(signatures, signatures.c.cause == upstream_cases.c.cause)
        # The concatenation keeps SQLite on the index of causes.
        .where(signatures.c.tvm_build.concat("") == upstream_cases.c.tvm_build)
    )
    if ids is not None:
        query = query.where(among(own, ids) | among(original, ids))
    found = defaultdict(list)
    for row in db.execute(query.distinct().order_by(upstream_cases.c.digest)):
        for finding_id in filter(None, (row.id, row.folded_into)):
            found[finding_id].append(record(UpstreamCase, row))
    return found
