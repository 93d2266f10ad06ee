"""Findings, their signatures and their example cases."""

from collections.abc import Mapping
from dataclasses import asdict, fields

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.records import (
    Evidence,
    Finding,
    FindingFilter,
    Origin,
    Replay,
    StoredCase,
    StoredSignature,
    TvmBuild,
)
from storage.rows import record
from storage.tables import examples, findings, now, replays, signatures, tvm_builds


def add_tvm(db: Transaction, tvm: TvmBuild) -> None:
    db.execute(insert(tvm_builds).values(asdict(tvm)).on_conflict_do_nothing())


def add_finding(db: Transaction, tvm_build: str) -> int:
    statement = findings.insert().values(tvm_build=tvm_build).returning(findings.c.id)
    return int(db.execute(statement).scalar_one())


def add_signature(
    db: Transaction,
    finding_id: int,
    evidence: Evidence,
    origin: Origin,
    smallest: StoredCase,
    original: StoredCase,
) -> int:
    values = {**asdict(evidence), **asdict(origin), "finding_id": finding_id, "is_lead": False}
    statement = signatures.insert().values(values).returning(signatures.c.id)
    signature_id = int(db.execute(statement).scalar_one())
    for is_original, case in enumerate([smallest, original]):
        keys = {"signature_id": signature_id, "is_original": bool(is_original)}
        db.execute(examples.insert().values(**keys, **asdict(case)))
    return signature_id


def set_lead(db: Transaction, finding_id: int, signature_id: int) -> None:
    own = signatures.update().where(signatures.c.finding_id == finding_id)
    db.execute(own.values(is_lead=signatures.c.id == signature_id))


def set_status(db: Transaction, finding_id: int, status: str) -> None:
    db.execute(findings.update().where(findings.c.id == finding_id).values(status=status))


def add_hits(db: Transaction, hits: Mapping[int, int]) -> None:
    for signature_id, count in hits.items():
        one = signatures.update().where(signatures.c.id == signature_id)
        db.execute(one.values(hits=signatures.c.hits + count, last_seen=now()))


def claim_audit(db: Transaction, signature_id: int) -> bool:
    """True each time that a signature's hits have doubled."""
    is_due = sa.and_(
        signatures.c.id == signature_id, signatures.c.hits >= 2 * signatures.c.audited_hits
    )
    return bool(
        db.execute(
            signatures.update().where(is_due).values(audited_hits=signatures.c.hits)
        ).rowcount
    )


def signatures_on(db: Transaction, tvm_build: str) -> list[StoredSignature]:
    return _signatures(db, findings.c.tvm_build == tvm_build)


def signatures_of(db: Transaction, finding_id: int) -> list[StoredSignature]:
    return _signatures(db, findings.c.id == finding_id)


def _signatures(db: Transaction, condition: sa.ColumnElement[bool]) -> list[StoredSignature]:
    rows = db.execute(
        sa.select(signatures).join(findings).where(condition).order_by(signatures.c.id)
    )
    return [record(StoredSignature, row, evidence=record(Evidence, row)) for row in rows]


def example(db: Transaction, finding_id: int, original: bool = False) -> StoredCase:
    query = (
        sa.select(examples)
        .join(signatures)
        .where(signatures.c.finding_id == finding_id, signatures.c.is_lead)
        .where(examples.c.is_original == original)
    )
    return record(StoredCase, db.execute(query).one())


def get(db: Transaction, finding_id: int) -> Finding | None:
    fits = 0 <= finding_id < 1 << 63
    return next(iter(_findings(db, [findings.c.id == finding_id])), None) if fits else None


def select(db: Transaction, wanted: FindingFilter) -> list[Finding]:
    """Oldest first. Duplicates are left out unless they are asked for."""
    status = findings.c.status
    conditions = [status == wanted.status if wanted.status else status != "duplicate"]
    if wanted.symptom:
        conditions.append(signatures.c.symptom == wanted.symptom)
    if wanted.verdict:
        conditions.append(signatures.c.verdict == wanted.verdict)
    if wanted.since:
        conditions.append(findings.c.first_seen >= wanted.since)
    any_of = signatures.alias()
    holders = sa.select(any_of.c.finding_id)
    if wanted.operator:
        blamed = any_of.c.operator == wanted.operator
        held = sa.cast(any_of.c.operators, sa.Text).contains(
            f'"{wanted.operator}"', autoescape=True
        )
        conditions.append(findings.c.id.in_(holders.where(blamed | held)))
    if wanted.search:
        texts = (any_of.c.title, any_of.c.reason, any_of.c.message)
        found = sa.or_(*(text.icontains(wanted.search, autoescape=True) for text in texts))
        conditions.append(findings.c.id.in_(holders.where(found)))
    return _findings(db, conditions)


def _findings(db: Transaction, conditions: list[sa.ColumnElement[bool]]) -> list[Finding]:
    each = signatures.alias()
    query = (
        sa.select(
            findings,
            *(signatures.c[field.name] for field in (*fields(Evidence), *fields(Origin))),
            tvm_builds.c.version.label("tvm_version"),
            sa.func.sum(each.c.hits).label("hits"),
            sa.func.max(each.c.last_seen).label("last_seen"),
            sa.func.group_concat(each.c.operator.distinct()).label("blamed"),
        )
        .select_from(findings.join(signatures).join(tvm_builds))
        .join(each, each.c.finding_id == findings.c.id)
        .where(signatures.c.is_lead, *conditions)
        .group_by(findings.c.id)
        .order_by(findings.c.id)
    )
    return [
        record(
            Finding,
            row,
            evidence=record(Evidence, row),
            origin=record(Origin, row),
            affects=tuple(sorted(row.blamed.split(","))),
        )
        for row in db.execute(query)
    ]


def put_replay(db: Transaction, finding_id: int, replay: Replay) -> None:
    add_tvm(db, replay.tvm)
    outcome = {"symptom": replay.symptom, "is_same_failure": replay.is_same_failure}
    row = insert(replays).values(finding_id=finding_id, tvm_build=replay.tvm.build, **outcome)
    db.execute(row.on_conflict_do_update(set_=outcome))


def replays_of(db: Transaction, finding_id: int) -> list[Replay]:
    """In the order in which the builds were first seen."""
    query = (
        sa.select(replays, tvm_builds).join(tvm_builds).where(replays.c.finding_id == finding_id)
    )
    rows = db.execute(query.order_by(tvm_builds.c.first_seen))
    return [record(Replay, row, tvm=record(TvmBuild, row)) for row in rows]
