"""The routes for people."""

import math
from functools import partial
from http import HTTPStatus
from itertools import groupby
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from fuzzer import api
from fuzzer.graph.packing import restored
from fuzzer.graph.text import case_text
from fuzzer.operators import schemas
from fuzzer.report.attachment import ATTACHMENT, zipped
from fuzzer.report.place_text import place_text
from fuzzer.report.survey_rows import survey_rows
from fuzzer.vocabulary import Layer, Order, Verdict
from fuzzer.web import charts
from fuzzer.web.drawing import draw
from fuzzer.web.query import Db, Wanted, is_made
from fuzzer.web.rendering import page
from storage.records import UNKNOWN, OperatorVersion, PlaceTally

ROWS_A_PAGE = 50
ROWS_IN_OVERVIEW = 8
DOWNLOADS = ["issue.md", "repro.py", "test_regression.py", "model.onnx", ATTACHMENT]
OPSETS = range(schemas.OLDEST_OPSET, schemas.NEWEST_OPSET + 1)

router = APIRouter()


@router.get("/")
def overview(request: Request, db: Db) -> Response:
    status, samples = api.status(db), api.progress(db)
    if not (status.tests or status.findings or status.running):
        return page(request, "empty")
    return page(
        request,
        "overview",
        status=status,
        charts=charts.of_campaign(samples),
        tests_a_second=charts.recent_rate(samples)
        if status.running
        else status.tests / (status.seconds or 1),
        best=api.findings(db, verdict=Verdict.BUG, limit=ROWS_IN_OVERVIEW),
        newest=api.findings(db, verdict=Verdict.BUG, order=Order.NEWEST, limit=ROWS_IN_OVERVIEW),
    )


@router.get("/findings")
def findings(
    request: Request,
    db: Db,
    wanted: Wanted,
    sort: str = Order.FILEABLE,
    number: Annotated[int, Query(alias="page", ge=1)] = 1,
    everything: Annotated[bool, Query(alias="all")] = False,
) -> Response:
    ask = partial(api.listing, order=sort, offset=(number - 1) * ROWS_A_PAGE, limit=ROWS_A_PAGE)
    try:
        listing = ask(db, wanted.as_filter(), fold=not everything)
    except api.UsageError as mistake:
        if not is_made(db):
            raise
        return page(request, "findings", HTTPStatus.BAD_REQUEST, mistake=str(mistake))
    if listing.folded and not listing.total:
        listing = ask(db, wanted.as_filter())
    if not (listing.total or request.query_params):
        return page(request, "empty")
    last = max(math.ceil(listing.total / ROWS_A_PAGE), 1)
    up_to = listing.newest_id if wanted.up_to is None else wanted.up_to
    return page(request, "findings", listing=listing, number=number, last=last, up_to=up_to)


@router.get("/findings/{finding_id}")
def finding(request: Request, db: Db, finding_id: int) -> Response:
    details, files = api.show(finding_id, db), request.app.state.files(finding_id)
    case = restored(details.exhibit.smallest)
    return page(
        request,
        "finding",
        details=details,
        graph=case_text(case, names_dtypes=True),
        drawing=draw(case, details.finding.evidence.operator),
        survey=survey_rows(details.exhibit.survey or (), details.finding.affects),
        place=(place := details.finding.evidence.place) and place_text(place),
        issue=files["issue.md"].decode(),
        downloads=[name for name in DOWNLOADS if name in files],
        attachment=ATTACHMENT,
    )


@router.get("/findings/{finding_id}/report.zip")
def whole_report(request: Request, finding_id: int) -> Response:
    files = {f"{finding_id}/{n}": data for n, data in request.app.state.files(finding_id).items()}
    return _download(f"finding-{finding_id}.zip", zipped(files))


@router.get("/findings/{finding_id}/{name:path}")
def report_file(request: Request, finding_id: int, name: str) -> Response:
    if not name:
        return RedirectResponse(f"/findings/{finding_id}")
    files = request.app.state.files(finding_id)
    if name not in files:
        raise HTTPException(HTTPStatus.NOT_FOUND, f"A report holds {', '.join(files)}.")
    return _download(PurePosixPath(name).name, files[name])


@router.get("/places")
def places(request: Request, db: Db) -> Response:
    tallies, steps = api.places(db), api.status(db).steps
    if not (tallies or steps):
        return page(request, "empty")
    layers: dict[str, dict[str, list[PlaceTally]]] = {name: {} for name in [*Layer, UNKNOWN]}
    for place in tallies:
        layers[place.layer].setdefault(place.file, []).append(place)
    return page(request, "places", layers=layers, steps=steps)


@router.get("/operators")
def operators(request: Request, db: Db) -> Response:
    versions, status = api.operators(db), api.status(db)
    if not (versions or status.findings):
        return page(request, "empty")
    rows = {
        name: _bars(list(its)) for name, its in groupby(versions, key=lambda each: each.operator)
    }
    return page(request, "operators", rows=rows, versions=versions, opsets=OPSETS, status=status)


def _bars(versions: list[OperatorVersion]) -> list[tuple[OperatorVersion | None, int]]:
    """An operator's row: each version, or None for a gap, with the number of opsets it spans."""
    operator, by_number = versions[0].operator, {each.version: each for each in versions}
    held = (schemas.schema(operator, opset) for opset in OPSETS)
    cells = [by_number.get(schema.since_version) if schema else None for schema in held]
    return [(version, len(list(run))) for version, run in groupby(cells)]


def _download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)
