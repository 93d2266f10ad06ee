"""The commands, options, JSON keys, routes, views and names of `fuzzer.api`, one on each line."""

import dataclasses
import inspect
import json
import re
import sqlite3
import typing
from contextlib import closing
from enum import Enum
from urllib.error import HTTPError
from urllib.request import urlopen

from benchmarks.in_process import without_ray
from fuzzer import api
from tests.planting import write_patch
from tests.support import SCATTER_ADD, mutagraph, objects, served, write_model

COMMANDS = [
    "fuzz --seeds model.onnxtxt --tests 6 --seed 1 --ops ScatterElements --python PLANTED",
    "status",
    "findings",
    "mark 1 reported",
    "upstream ours.toml --python PLANTED",
    "recheck 1 --python PLANTED",
    "show 1 --python PLANTED",
    "report 1 -o out --original --python PLANTED",
    "check model.onnxtxt --python PLANTED",
    "shrink model.onnxtxt -o out --python PLANTED",
    "backup copy.db",
    "merge copy.db",
    "verify --patch ruin.diff",
    "regroup --python PLANTED",
]
CATALOGUE = """[[case]]
links = [{ url = "https://example.org/issues/2", state = "open" }]
path = "model.onnxtxt"
"""
PAGES = """/ /findings /findings/1 /findings/1/issue.md /findings/1/report.zip /places /operators
    /metrics"""
JSON_ROUTES = "/api/findings /api/findings/1 /api/status /api/progress /api/operators /api/places"
# Each value changes the answer, if it is read at all.
FILTERS = """search=zzz op=Add verdict=disputed symptom=crash status=fixed since=2999-01-01 sort=x
    opset=1 layer=pass file=zzz function=zzz culprit=zzz current=x up_to=0"""
PARAMETERS = {
    "/findings": f"{FILTERS} all=x page=0",
    "/api/findings": f"{FILTERS} offset=1 limit=0",
}
# Objects whose keys are data, such as the names of mutators.
MAPPINGS = ("mutators", "ids", "by_verdict", "steps", "folded", "split_off")


def surface(folder, planted_python):
    write_model(folder / "model.onnxtxt", SCATTER_ADD)
    # A patch that stops TVM from starting gives a row at once.
    write_patch(folder / "ruin.diff", ("import math", "import math", "import no_such_module"))
    (folder / "ours.toml").write_text(CATALOGUE)
    with without_ray():
        printed = [*_commands(folder, planted_python)]
    db = folder / "mutagraph.db"
    return {*printed, *_python(folder, db), *_flags(), *_routes(db), *_views(db)}


def _python(folder, db):
    seen = set()
    for name in api.__all__:
        yield f"api.{name}"
        exported = getattr(api, name)
        if inspect.isfunction(exported):
            yield from _parameters(f"api.{name}", exported)
        else:
            yield from _members(f"api.{name}", exported, seen)
    results = {
        "status": api.status(db).reach,
        "progress": api.progress(db)[0],
        "operators": api.operators(db)[0],
        "places": api.places(db)[0],
        "merge": api.merge(db, folder / "merged.db"),
    }
    for name, result in results.items():
        yield from _members(f"api.{name}()", type(result), set())


def _parameters(owner, function):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"{owner}({each.name}=)"
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{owner}({each.name}) at {position}"
        if each.default is not each.empty:
            yield f"{owner}({each.name}) is optional"


def _members(owner, kind, seen):
    """By the path that leads to them, since the classes that are not exported may be renamed."""
    if kind in seen:
        return
    if issubclass(kind, Enum):
        yield from (f"{owner} may be {member.value!r}" for member in kind)
        return
    yield from (f"{owner} is a {base.__name__}" for base in kind.__mro__[1:-1])
    for name, member in vars(kind).items():
        if not name.startswith("_") and isinstance(member, property):
            yield f"{owner}.{name}"
        elif not name.startswith("_") and inspect.isfunction(member) and kind is api.Observer:
            yield from _parameters(f"{owner}.{name}", member)
    if not dataclasses.is_dataclass(kind):
        return
    if kind in (api.Plan, api.Limits, api.FindingFilter):
        yield from _parameters(owner, kind)
    for name, hint in typing.get_type_hints(kind).items():
        yield f"{owner}.{name}"
        for inner in _classes_in(hint):
            if inner.__name__ not in api.__all__:
                yield from _members(f"{owner}.{name}", inner, {*seen, kind})


def _classes_in(hint):
    if dataclasses.is_dataclass(hint) or isinstance(hint, type(Enum)):
        yield hint
    for argument in typing.get_args(hint):
        yield from _classes_in(argument)


def _flags():
    listed = mutagraph("--help").stdout.partition("Commands:")[2]
    for command in re.findall(r"^  (\w+)", listed, re.MULTILINE):
        options = mutagraph(command, "--help").stdout.partition("Options:")[2]
        for flags in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)", options, re.MULTILINE):
            yield from (f"mutagraph {command} {flag}" for flag in flags.split(", "))


def _commands(folder, planted_python):
    for command in COMMANDS:
        words = [planted_python if word == "PLANTED" else word for word in command.split()]
        yield from _keys(f"{words[0]} --json: ", objects(mutagraph(*words, "--json", cwd=folder)))
    header = mutagraph("findings", "--csv", cwd=folder).stdout.splitlines()[0]
    yield from (f"findings --csv: {name}" for name in header.split(","))
    yield from (f"report: {file.name}" for file in (folder / "out/1").iterdir())


def _keys(prefix, value):
    for item in value if isinstance(value, list) else [value]:
        for key, inner in item.items() if isinstance(item, dict) else ():
            yield prefix + key
            yield from _keys(f"{prefix}{key}.", [*inner.values()] if key in MAPPINGS else inner)


def _routes(db):
    with served(db) as site:

        def get(path):
            try:
                with urlopen(site + path) as response:
                    return response.status, response.read(), response.headers
            except HTTPError as error:
                return error.code, error.read(), error.headers

        yield from (f"GET {path}" for path in PAGES.split() if get(path)[0] == 200)
        for path in [*JSON_ROUTES.split(), "/api/findings/999"]:
            yield from _keys(f"GET {path}: ", json.loads(get(path)[1]))
        for path, parameters in PARAMETERS.items():
            for parameter in parameters.split():
                if get(f"{path}?{parameter}")[:2] != get(f"{path}?unknown=1")[:2]:
                    yield f"GET {path}?{parameter.partition('=')[0]}"
        if "X-Total-Count" in get("/api/findings")[2]:
            yield "GET /api/findings has X-Total-Count"
        samples = re.findall(r"^(\w+(?:\{\w+)?)", get("/metrics")[1].decode(), re.MULTILINE)
        yield from (f"GET /metrics: {name.replace('{', ' by ')}" for name in samples)


def _views(db):
    query = """SELECT view.name, part.name
        FROM sqlite_master view, pragma_table_info(view.name) part WHERE view.type = 'view'"""
    with closing(sqlite3.connect(db)) as connection:
        yield from (f"view {v}: {column}" for v, column in connection.execute(query))
