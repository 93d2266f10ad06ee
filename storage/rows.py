"""Between rows and records, whose fields have the columns' names."""

from dataclasses import asdict, fields
from typing import Any, TypeVar

import sqlalchemy as sa

Record = TypeVar("Record")


def record(kind: type[Record], row: sa.Row[Any], **nested: object) -> Record:
    cells = row._mapping
    own = {f.name: cells[f.name] for f in fields(kind) if f.name not in nested}  # type: ignore[arg-type]
    return kind(**own, **nested)


def columns(of_record: Any) -> dict[str, Any]:
    """The fields of nested records are columns of the same row."""
    flat: dict[str, Any] = {}
    for name, value in asdict(of_record).items():
        flat.update(value if isinstance(value, dict) else {name: value})
    return flat
