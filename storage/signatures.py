"""The signatures of findings, with their hits and their exhibits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.records import (
    Cells,
    Entry,
    Evidence,
    Exhibit,
    Neighbour,
    Origin,
    StoredCase,
    StoredSignature,
)
from storage.rows import among, record
from storage.surveys import versions_shown_to_fail
from storage.tables import (
    campaign,
    examples,
    exhibits,
    failing_versions,
    findings,
    merged_hits,
    now,
    signatures,
    surveyed_versions,
)


def add(db: Transaction, finding_id: int, entry: Entry) -> StoredSignature:
    evidence, origin, exhibit = entry.evidence, entry.origin, entry.exhibit
    values = {**asdict(evidence), **asdict(origin), "finding_id": finding_id, "is_lead": False}
    row = db.execute(signatures.insert().returning(signatures), values).one()
    cases = {False: exhibit.smallest, True: exhibit.original}
    db.execute(
        examples.insert().values(signature_id=row.id),
        [{"is_original": is_original, **asdict(case)} for is_original, case in cases.items()],
    )
    cells = exhibit.cells and asdict(exhibit.cells)
    db.execute(exhibits.insert(), {"signature_id": row.id, "cells": cells, "survey": None})
    if exhibit.survey is not None:
        set_survey(db, row.id, exhibit.survey)
    add_versions(db, [(row.id, version) for version in exhibit.versions])
    return record(StoredSignature, row, evidence=evidence, origin=origin)


def set_lead(db: Transaction, finding_id: int, signature_id: int) -> None:
    own = signatures.update().where(signatures.c.finding_id == finding_id)
    db.execute(own.values(is_lead=signatures.c.id == signature_id))


def set_evidence(db: Transaction, signature_id: int, evidence: Evidence) -> None:
    db.execute(signatures.update().filter_by(id=signature_id).values(asdict(evidence)))


def move(db: Transaction, ids: Sequence[int], finding_id: int) -> None:
    db.execute(signatures.update().where(among(signatures.c.id, ids)).values(finding_id=finding_id))


def count_unplaced(db: Transaction, tvm_build: str) -> int:
    query = sa.select(sa.func.count()).join_from(signatures, findings)
    own = query.where(findings.c.tvm_build == tvm_build, signatures.c.cause.is_(None))
    return db.execute(own).scalar_one()


def on_tvm(db: Transaction, tvm_build: str, after_id: int = 0) -> list[StoredSignature]:
    return _select(db, findings.c.tvm_build == tvm_build, signatures.c.id > after_id)


def of_finding(db: Transaction, finding_id: int) -> list[StoredSignature]:
    """The lead first."""
    return sorted(_select(db, findings.c.id == finding_id), key=lambda row: not row.is_lead)


def lead_of(db: Transaction, finding_id: int) -> StoredSignature:
    [lead] = _select(db, findings.c.id == finding_id, signatures.c.is_lead)
    return lead


def lead_with_status(db: Transaction, finding_id: int) -> tuple[Evidence, str] | None:
    """None for a finding that has no signature yet."""
    query = sa.select(signatures, findings.c.status).join(findings).where(signatures.c.is_lead)
    row = db.execute(query.where(findings.c.id == finding_id)).first()
    return None if row is None else (record(Evidence, row), row.status)


def _select(db: Transaction, *conditions: sa.ColumnElement[bool]) -> list[StoredSignature]:
    query = sa.select(signatures).join(findings).where(*conditions).order_by(signatures.c.id)
    return [
        record(StoredSignature, row, evidence=record(Evidence, row), origin=record(Origin, row))
        for row in db.execute(query)
    ]


def exhibit(db: Transaction, signature_id: int) -> Exhibit:
    cases = sa.select(examples).filter_by(signature_id=signature_id).order_by("is_original")
    smallest, original = (record(StoredCase, row) for row in db.execute(cases))
    row = db.execute(sa.select(exhibits).filter_by(signature_id=signature_id)).one()
    versions = sa.select(failing_versions.c.version).filter_by(signature_id=signature_id)
    return Exhibit(
        smallest,
        original,
        row.cells and _cells(**row.cells),
        None if row.survey is None else tuple(Neighbour(**each) for each in row.survey),
        tuple(db.scalars(versions)),
    )


def _cells(expected: list[str], actual: list[str], differs: list[bool], **place: int) -> Cells:
    return Cells(expected=(*expected,), actual=(*actual,), differs=(*differs,), **place)


def lead_exhibit(db: Transaction, finding_id: int) -> Exhibit:
    return exhibit(db, lead_of(db, finding_id).id)


def set_survey(db: Transaction, signature_id: int, survey: Sequence[Neighbour]) -> None:
    own = exhibits.update().filter_by(signature_id=signature_id)
    db.execute(own.values(survey=list(map(asdict, survey))))
    # The fault of a step is not that of an operator.
    case = sa.select(signatures.c.operator, examples.c.model).join(examples)
    case = case.where(signatures.c.id == signature_id, signatures.c.culprit.is_(None))
    for operator, model in db.execute(case.where(~examples.c.is_original)).all():
        for name, version in versions_shown_to_fail(operator, model, survey):
            row = {"signature_id": signature_id, "operator": name, "version": version}
            db.execute(insert(surveyed_versions).on_conflict_do_nothing(), row)


def add_hits(db: Transaction, hits: Mapping[int, int]) -> None:
    if hits:
        one = signatures.update().where(signatures.c.id == sa.bindparam("signature"))
        db.execute(
            one.values(hits=signatures.c.hits + sa.bindparam("more"), last_seen=now()),
            [{"signature": signature_id, "more": count} for signature_id, count in hits.items()],
        )


def add_versions(db: Transaction, hit_on: Iterable[tuple[int, int]]) -> None:
    """Each pair is a signature's id and a version of its operator."""
    if rows := [{"signature_id": its_id, "version": version} for its_id, version in hit_on]:
        db.execute(insert(failing_versions).on_conflict_do_nothing(), rows)


def claim_audits(db: Transaction, ids: Sequence[int]) -> set[int]:
    """Those whose hits have doubled since they were last claimed."""
    due = signatures.update().where(
        among(signatures.c.id, ids), signatures.c.hits >= 2 * signatures.c.audited_hits
    )
    return set(db.scalars(due.values(audited_hits=signatures.c.hits).returning(signatures.c.id)))


def hits_by_campaign(db: Transaction, signature_id: int) -> dict[str, int]:
    rows = db.execute(sa.select(merged_hits).filter_by(signature_id=signature_id))
    others = {row.campaign: row.hits for row in rows}
    total = db.execute(sa.select(signatures.c.hits).filter_by(id=signature_id)).scalar_one()
    return {**others, _own_campaign(db): total - sum(others.values())}


def set_hits(
    db: Transaction, signature_id: int, by_campaign: Mapping[str, int], last_seen: datetime
) -> None:
    for token in by_campaign.keys() - {_own_campaign(db)}:
        hits = {"hits": by_campaign[token]}
        row = insert(merged_hits).values(signature_id=signature_id, campaign=token, **hits)
        db.execute(row.on_conflict_do_update(set_=hits))
    one = signatures.update().filter_by(id=signature_id)
    db.execute(one.values(hits=sum(by_campaign.values()), last_seen=last_seen))


def _own_campaign(db: Transaction) -> str:
    return str(db.execute(sa.select(campaign.c.token)).scalar_one())
