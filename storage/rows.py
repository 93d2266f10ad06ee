"""Between rows and records, whose fields have the columns' names."""

from dataclasses import fields
from typing import Any, TypeVar

import sqlalchemy as sa

Record = TypeVar("Record")


def record(kind: type[Record], row: sa.Row[Any], **nested: object) -> Record:
    columns = row._mapping
    own = {f.name: columns[f.name] for f in fields(kind) if f.name not in nested}  # type: ignore[arg-type]
    return kind(**own, **nested)
