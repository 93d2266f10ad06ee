"""Read a catalogue: small cases, each with the upstream threads that are about its fault."""

import hashlib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fuzzer.errors import UsageError, first_line
from fuzzer.graph.case import Case
from fuzzer.graph.files import READING_ERRORS, case_from_text, load_case
from fuzzer.operators.families import family
from fuzzer.recipes.parsing import parse_recipe
from fuzzer.text.links import web_address
from fuzzer.vocabulary import Pipeline, Relation, UpstreamState, word
from storage.records import Evidence, UpstreamLink

SHIPPED = Path(__file__).with_name("catalogue.toml")
MAX_BYTES = 1 << 20
_CASE_KEYS = {
    "about": str,
    "links": list,
    "model": str,
    "inputs": dict,
    "path": str,
    "pipeline": str,
    "recipe": str,
}
_LINK_KEYS = {"url": str, "state": str, "relation": str}
_READING_ERRORS = (UsageError, OverflowError, *READING_ERRORS)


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
        tables = _checked(content, {"case": list}, required="case")["case"]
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
            known.append(_known_case(_checked(table, _CASE_KEYS, required="links"), file.parent))
        except _READING_ERRORS as error:
            raise UsageError(f"{file}: case {number}: {first_line(error)}") from error
    return known


def _known_case(table: dict[str, Any], folder: Path) -> KnownCase:
    if ("model" in table) == ("path" in table) or {"path", "inputs"} <= table.keys():
        raise ValueError("give it a path, or else a model and perhaps inputs")
    if "path" in table:
        case = load_case(folder / table["path"])
    else:
        case = case_from_text(table["model"], **table.get("inputs", {}))
    if "recipe" in table:
        case = case.with_recipe(parse_recipe(table["recipe"]))
    links = (_checked(link, _LINK_KEYS, required="url state") for link in table["links"])
    return KnownCase(
        case.with_pipeline(word(Pipeline, table.get("pipeline", Pipeline.DEFAULT))),
        tuple(_link(link, table.get("about", "")) for link in links),
    )


def _link(table: dict[str, Any], about: str) -> UpstreamLink:
    state, relation = table["state"], table.get("relation", Relation.SAME)
    return UpstreamLink(
        web_address(table["url"]),
        word(UpstreamState, state).value,
        word(Relation, relation).value,
        about,
    )


def _checked(table: object, kinds: Mapping[str, type], required: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(f"{table!r} should be a table with {', '.join(kinds)}")
    for key, value in table.items():
        if key not in kinds:
            raise ValueError(f"there is no key {key!r}; there are {', '.join(kinds)}")
        if not isinstance(value, kinds[key]):
            raise ValueError(f"{key} should be a {kinds[key].__name__}")
    if missing := [key for key in required.split() if not table.get(key)]:
        raise ValueError(f"it has no {missing[0]}")
    return table
