"""Options that several commands share, and the parsers of their values."""

import re
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from pathlib import Path
from typing import Annotated

import typer

from fuzzer.errors import UsageError
from fuzzer.vocabulary import Pipeline


class Exit(IntEnum):
    DONE = 0
    FOUND = 1  # a bug or a regression, where the caller asked to be told
    USAGE = 2
    FAILURE = 3


Db = Annotated[Path, typer.Option("--db", metavar="FILE", help="The campaign's database.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Python = Annotated[
    str | None, typer.Option("--python", metavar="PATH", help="The Python whose TVM is tested.")
]
Out = Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="Where report folders go.")]
Models = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...", help="An .onnx or .onnxtxt file, or a folder with model.onnx."
    ),
]
Inputs = Annotated[
    Path | None,
    typer.Option("--inputs", metavar="FILE", help="An .npz keyed by input name; else generated."),
]
OnePipeline = Annotated[
    Pipeline | None,
    typer.Option("--pipeline", case_sensitive=False, help="Only this one, instead of the worst."),
]

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_PART = r"(\d+(?:\.\d+)?)\s*(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\s*"


def duration(text: str) -> float:
    """Seconds, from such as 90s, 10m or 1h30m. A bare number is seconds."""
    spelled = re.sub(r"^([\d.]+)$", r"\1s", text.strip().lower())
    if not re.fullmatch(f"(?:{_PART})+", spelled):
        raise UsageError(f"{text!r} is not a duration; write it like 90s, 10m, 1h30m or 2d")
    return sum(float(number) * _SECONDS[unit[0]] for number, unit in re.findall(_PART, spelled))


def moment(text: str) -> datetime:
    """A time so long ago, or an ISO date or time, local unless it names its zone."""
    try:
        return datetime.fromisoformat(text.strip()).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    try:
        return datetime.now(UTC) - timedelta(seconds=duration(text))
    except (UsageError, OverflowError):
        raise UsageError(f"{text!r} is not a time; write it like 8h, 2d or 2026-12-24") from None


def names(lists: list[str]) -> list[str]:
    return list(dict.fromkeys(name for text in lists for name in re.findall(r"[^,\s]+", text)))
