"""Count a campaign's causes with a script that the user brings."""

import subprocess
import sys
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from fuzzer import api
from fuzzer.api.objects import finding_object
from fuzzer.errors import MutagraphError, first_line

Scorer = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="A script that counts the causes in JSON findings. Repeatable."
    ),
]


def causes(db: Path, scorers: list[Path] | None) -> str | None:
    """Each scorer's last line."""
    if not scorers:
        return None
    lines = "".join(dumps(finding_object(finding)) + "\n" for finding in api.findings(db))
    return "; ".join(_last_line(scorer, lines) for scorer in scorers)


def _last_line(scorer: Path, lines: str) -> str:
    command = [sys.executable, str(scorer)]
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
    if done.returncode:
        raise MutagraphError(f"{scorer} failed: {first_line(done.stderr)}")
    return done.stdout.strip().rpartition("\n")[2]
