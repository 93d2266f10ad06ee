"""Read a catalogue: small cases, each with the upstream threads that are about its fault."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from fuzzer.errors import UsageError, first_line
from fuzzer.graph.case import Case
from fuzzer.loading.files import READING_ERRORS, case_from_text, load_case
from fuzzer.operators.families import family
from fuzzer.recipes.parsing import parse_recipe
from fuzzer.text.links import web_address
from fuzzer.text.validation import Table
from fuzzer.vocabulary import Pipeline, Relation, UpstreamState, word
from storage.records import Evidence, UpstreamLink

SHIPPED = Path(__file__).with_name("catalogue.toml")
MAX_BYTES = 1 << 20
_READING_ERRORS = (UsageError, OverflowError, *READING_ERRORS)


class _LinkTable(Table):
    url: str
    state: str
    relation: str = Relation.SAME


class _CaseTable(Table):
    links: list[_LinkTable] = Field(min_length=1)
    about: str = ""
    model: str | None = None
    inputs: dict[str, Any] | None = None
    path: str | None = None
    pipeline: str = Pipeline.DEFAULT
    recipe: str | None = None


class _Catalogue(Table):
    case: list[object] = Field(min_length=1)


@dataclass(frozen=True)
class KnownCase:
    case: Case
    links: tuple[UpstreamLink, ...]

    @cached_property
    def digest(self) -> str:
        """It changes with any edit, so that the edited case is matched again."""
        return hashlib.sha256(f"{self.case.digest} {self.links}".encode()).hexdigest()[:20]

    @cached_property
    def _families(self) -> set[str]:
        return set(map(family, self.case.operators))

    def may_concern(self, evidence: Evidence) -> bool:
        """A case is tried only once a finding has its step, or an operator like one of its own."""
        if evidence.culprit or self.case.recipe:
            return evidence.culprit in self.case.recipe.actions
        return not self._families.isdisjoint(map(family, evidence.operators))


@cache
def shipped_catalogue() -> list[KnownCase]:
    return read_catalogue(SHIPPED)


def read_catalogue(file: Path) -> list[KnownCase]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ValueError(f"a catalogue may have {MAX_BYTES:,} bytes at most")
        content = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        tables = _Catalogue.of(content).case
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except UnicodeError as error:
        raise UsageError(f"{file}: it is not UTF-8 text") from error
    except RecursionError as error:
        raise UsageError(f"{file}: its lists or tables are nested too deep") from error
    except ValueError as error:
        raise UsageError(f"{file}: {error}") from error
    known = []
    for number, table in enumerate(tables, 1):
        try:
            known.append(_known_case(_CaseTable.of(table), file.parent))
        except _READING_ERRORS as error:
            raise UsageError(f"{file}: case {number}: {first_line(error)}") from error
    return known


def _known_case(table: _CaseTable, folder: Path) -> KnownCase:
    if table.model is not None and table.path is None:
        case = case_from_text(table.model, **(table.inputs or {}))
    elif table.path is not None and table.model is None and table.inputs is None:
        case = load_case(folder / table.path)
    else:
        raise ValueError("give it a path, or else a model and perhaps inputs")
    if table.recipe is not None:
        case = case.with_recipe(parse_recipe(table.recipe))
    return KnownCase(
        case.with_pipeline(word(Pipeline, table.pipeline)),
        tuple(_link(link, table.about) for link in table.links),
    )


def _link(table: _LinkTable, about: str) -> UpstreamLink:
    return UpstreamLink(
        web_address(table.url),
        word(UpstreamState, table.state).value,
        word(Relation, table.relation).value,
        about,
    )
