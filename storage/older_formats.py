"""Read a file of an older format in place, as if it had been migrated.

Temporary views hide the file's tables of the same names, and end with the transaction. A test holds
them to what the migrations give.
"""

import json
from functools import lru_cache
from importlib import import_module
from typing import Any

import sqlalchemy as sa

from storage.records import Neighbour
from storage.surveys import versions_shown_to_fail
from storage.tables import metadata, surveyed_versions

SURVEYS_REMEMBERED = 4096

_SURVEYED_VERSIONS = """
SELECT surveys.id AS signature_id, json_extract(pair.value, '$[0]') AS operator,
       json_extract(pair.value, '$[1]') AS version
FROM ({}) surveys, json_each(shown_to_fail(surveys.operator, surveys.model, surveys.survey)) pair
"""


def show_as_current(db: sa.Connection) -> None:
    migration = import_module("storage.migrations.versions.0005_surveyed_versions")
    db.connection.create_function("shown_to_fail", 3, _shown_to_fail, deterministic=True)
    for table in metadata.tables.values():
        stored = {row.name for row in db.exec_driver_sql(f"PRAGMA main.table_info({table.name})")}
        if stored.issuperset(table.c.keys()):
            continue
        if table is surveyed_versions:
            query = _SURVEYED_VERSIONS.format(migration.SURVEYS)
        else:
            cells = (f'"{each.name}"' if each.name in stored else _added(each) for each in table.c)
            rows = f"FROM main.{table.name}" if stored else "WHERE false"
            query = f"SELECT {', '.join(cells)} {rows}"
        db.exec_driver_sql(f"CREATE TEMP VIEW {table.name} AS {query}")
    db.exec_driver_sql(migration.OPERATORS.replace("CREATE VIEW", "CREATE TEMP VIEW"))


def _added(column: sa.Column[Any]) -> str:
    default = column.server_default
    if isinstance(default, sa.DefaultClause):
        return f"""CAST('{default.arg}' AS {column.type}) AS "{column.name}\""""
    return f'NULL AS "{column.name}"'


@lru_cache(SURVEYS_REMEMBERED)
def _shown_to_fail(operator: str, model: bytes, survey: str | None) -> str:
    neighbours = [Neighbour(**each) for each in json.loads(survey or "[]")]
    return json.dumps(sorted(versions_shown_to_fail(operator, model, neighbours)))
