"""Read a file of an older format in place, as if it had been migrated.

Temporary views hide the file's tables of the same names, and end with the transaction. A test holds
them to what the migrations give.
"""

import json
from collections.abc import Collection
from functools import lru_cache
from importlib import import_module
from typing import Any

import sqlalchemy as sa

from storage.records import Neighbour
from storage.surveys import versions_shown_to_fail
from storage.tables import metadata

SURVEYS_REMEMBERED = 4096

_0005 = "storage.migrations.versions.0005_surveyed_versions"
_0006 = "storage.migrations.versions.0006_sightings"
_SURVEYED_VERSIONS = """
SELECT surveys.id AS signature_id, json_extract(pair.value, '$[0]') AS operator,
       json_extract(pair.value, '$[1]') AS version
FROM ({}) surveys, json_each(shown_to_fail(surveys.operator, surveys.model, surveys.survey)) pair
"""


def show_as_current(db: sa.Connection) -> None:
    newest = import_module(_0006)
    db.connection.create_function("shown_to_fail", 3, _shown_to_fail, deterministic=True)
    db.connection.create_function("unplaced_key", 6, newest.unplaced_key, deterministic=True)
    derived_tables = {
        "surveyed_versions": _SURVEYED_VERSIONS.format(import_module(_0005).SURVEYS),
        "sightings": newest.SIGHTINGS,
    }
    for name, table in metadata.tables.items():
        stored = {row.name for row in db.exec_driver_sql(f"PRAGMA main.table_info({name})")}
        if stored.issuperset(table.c.keys()):
            continue
        cells = {column.name: _cell(column, stored) for column in table.c}
        if name == "signatures":
            cells["tvm_build"] = newest.BUILD_OF_SIGNATURE
            cells["cause"] = newest.CAUSE_OF_SIGNATURE.format(cause=cells["cause"])
        listed = ", ".join(f'{cell} AS "{column}"' for column, cell in cells.items())
        rows = f"FROM main.{name}" if stored else "WHERE false"
        query = derived_tables.get(name, f"SELECT {listed} {rows}")
        db.exec_driver_sql(f"CREATE TEMP VIEW {name} AS {query}")
    db.exec_driver_sql(newest.OPERATORS.replace("CREATE VIEW", "CREATE TEMP VIEW"))


def _cell(column: sa.Column[Any], stored: Collection[str]) -> str:
    if column.name in stored:
        return f'"{column.name}"'
    if isinstance(column.server_default, sa.DefaultClause):
        return f"CAST('{column.server_default.arg}' AS {column.type})"
    return "NULL"


@lru_cache(SURVEYS_REMEMBERED)
def _shown_to_fail(operator: str, model: bytes, survey: str | None) -> str:
    neighbours = [Neighbour(**each) for each in json.loads(survey or "[]")]
    return json.dumps(sorted(versions_shown_to_fail(operator, model, neighbours)))
