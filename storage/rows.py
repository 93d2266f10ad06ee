"""Between rows and records, whose fields have the columns' names."""

import json
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import sqlalchemy as sa

Record = TypeVar("Record")


def record(kind: type[Record], row: sa.Row[*tuple[Any, ...]], **nested: object) -> Record:
    cells = row._mapping
    own = {f.name: cells[f.name] for f in fields(kind) if f.name not in nested}  # type: ignore[arg-type]
    return kind(**own, **nested)


def columns(of_record: Any) -> dict[str, Any]:
    """The fields of nested records are columns of the same row."""
    flat: dict[str, Any] = {}
    for name, value in vars(of_record).items():
        flat.update(vars(value) if is_dataclass(value) else {name: value})
    return flat


def among(column: sa.ColumnElement[Any], values: Iterable[object]) -> sa.ColumnElement[bool]:
    """As one parameter, since SQLite limits their number."""
    listed = sa.func.json_each(json.dumps(list(values))).table_valued("value")
    return column.in_(sa.select(listed.c.value))


def numbered(
    query: sa.Select[*tuple[Any, ...]], name: str, within: Iterable[str], order: Iterable[str]
) -> sa.Select[*tuple[Any, ...]]:
    """With one more column, which counts from 1 among the rows that agree on `within`."""
    rows = query.subquery()
    number = sa.func.row_number().over(
        partition_by=[rows.c[each] for each in within], order_by=[rows.c[each] for each in order]
    )
    return sa.select(rows, number.label(name))
