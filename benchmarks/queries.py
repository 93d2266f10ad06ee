"""How long do queries take on a large database?"""

import sqlite3
import statistics
import tempfile
import timeit
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.figures import print_figures
from benchmarks.scale import From
from fuzzer import api
from fuzzer.cli.options import Json
from fuzzer.errors import UsageError
from storage import findings, sightings, signatures
from storage.database import Database
from storage.records import Entry, FindingFilter

REPEATS = 5
PAGE = 100
BUGS_BY_OPERATOR = "SELECT operator, sum(hits) FROM findings WHERE verdict = 'bug' GROUP BY 1"


def queries(
    source: From,
    size: Annotated[int, typer.Option(min=1, help="Findings, made by repeating its own.")] = 10_000,
    json: Json = False,
) -> None:
    """Print the median time of each query behind the commands and the pages."""
    with tempfile.TemporaryDirectory() as folder:
        api.backup(db := Path(folder, "db"), source)
        grow(db, size)
        asked: dict[str, Callable[[], object]] = {
            "first page": lambda: api.listing(db, FindingFilter(), limit=PAGE, fold=True),
            "by hits": lambda: api.findings(db, order="hits", limit=PAGE),
            "search": lambda: api.findings(db, search="wrong", limit=PAGE),
            "operator": lambda: api.findings(db, operator="Resize", limit=PAGE),
            "show": lambda: api.show(size, db),
            "status": lambda: api.status(db),
            "operators": lambda: api.operators(db),
            "the findings view": lambda: _sql(db, BUGS_BY_OPERATOR),
        }
        for name, query in asked.items():
            seconds = statistics.median(timeit.repeat(query, repeat=REPEATS, number=1))
            print_figures({"query": name, "ms": 1000 * seconds}, json)


def grow(db: Path, size: int) -> None:
    with Database(db, upgrade=True) as database, database.writing() as transaction:
        originals = findings.by_ids(transaction, findings.all_ids(transaction))
        if not originals:
            raise UsageError("the database holds no finding to repeat")
        for finding in islice(cycle(originals), max(size - len(originals), 0)):
            copy = findings.add(transaction)
            for row in signatures.of_finding(transaction, finding.id):
                entry = Entry(row.evidence, row.origin, signatures.example(transaction, row.id))
                added = signatures.add(transaction, copy, row.tvm_build, entry)
                if row.is_lead:
                    signatures.set_lead(transaction, copy, added.id)
            for each in sightings.of_finding(transaction, finding.id):
                sightings.put(transaction, copy, each.tvm.build, each.outcome)


def _sql(db: Path, query: str) -> object:
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query).fetchall()
