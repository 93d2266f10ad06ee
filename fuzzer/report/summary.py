"""`summary.md`: all that blocks one model, on one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fuzzer.report.templates import render
from fuzzer.text.saving import save
from storage.records import Evidence, TvmBuild

MOST_NODES_NAMED = 12


@dataclass(frozen=True)
class Row:
    evidence: Evidence
    nodes: Sequence[str]
    folder: str  # of its report


def write_summary(
    folder: Path, model: str, rows: Sequence[Row], notes: Sequence[str], tvm: TvmBuild
) -> None:
    page = render(
        "summary.md", model=model, rows=rows, notes=notes, tvm=tvm, most_named=MOST_NODES_NAMED
    )
    save(folder / "summary.md", page)
