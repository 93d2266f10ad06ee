"""A survey as a table, with a row for each thing that was varied."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from storage.records import Neighbour


@dataclass
class SurveyRow:
    varied: str
    fails: list[str] = field(default_factory=list)
    passes: list[str] = field(default_factory=list)
    otherwise: list[str] = field(default_factory=list)

    @property
    def failing(self) -> int:
        return len(self.fails)

    @property
    def total(self) -> int:
        return len(self.fails) + len(self.passes) + len(self.otherwise)


def survey_rows(neighbours: Iterable[Neighbour], affects: Collection[str]) -> list[SurveyRow]:
    """An operator that the finding `affects` may pass on the minimal case's few values."""
    rows: dict[str, SurveyRow] = {}
    for neighbour in neighbours:
        row = rows.setdefault(neighbour.varied, SurveyRow(neighbour.varied))
        if neighbour.otherwise:
            row.otherwise.append(f"{neighbour.value} ({neighbour.otherwise})")
        elif neighbour.varied == "operator" and neighbour.value in affects and not neighbour.fails:
            row.otherwise.append(f"{neighbour.value} (fails on other inputs)")
        else:
            (row.fails if neighbour.fails else row.passes).append(neighbour.value)
    return list(rows.values())
