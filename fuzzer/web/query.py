"""What a request asks for. The filters have the names of the command line's."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from fuzzer.text.times import moment
from storage.records import FindingFilter


def _db(request: Request) -> Path:
    db: Path = request.app.state.db
    return db


def _wanted(
    op: str = "",
    symptom: str = "",
    verdict: str = "",
    status: str = "",
    since: str = "",
    search: str = "",
) -> FindingFilter:
    return FindingFilter(
        op, symptom, verdict, status, moment(since) if since.strip() else None, search
    )


Db = Annotated[Path, Depends(_db)]
Wanted = Annotated[FindingFilter, Depends(_wanted)]
