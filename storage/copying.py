"""Copy signatures from one database to another, in bulk and without decoding them."""

from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

import sqlalchemy as sa

from storage.database import Transaction
from storage.rows import among
from storage.tables import examples, exhibits, signatures, surveyed_versions

ROWS_AT_ONCE = 100  # a case may be large


def copy_signatures(
    source: Transaction, target: Transaction, finding_ids: Mapping[int, int], leads: Collection[int]
) -> dict[int, int]:
    """Put each into the finding given for its id, with no hits. Return the id of each copy."""
    newest = target.scalar(sa.select(sa.func.max(signatures.c.id))) or 0
    ids = dict(zip(finding_ids, count(newest + 1)))
    own = {
        old: {"id": new, "finding_id": finding_ids[old], "is_lead": old in leads, "hits": 0}
        for old, new in ids.items()
    }
    _copy(source, target, signatures.c.id, own)
    for table in (examples, exhibits, surveyed_versions):
        _copy(
            source, target, table.c.signature_id, {o: {"signature_id": n} for o, n in ids.items()}
        )
    return ids


def _copy(
    source: Transaction,
    target: Transaction,
    key: sa.ColumnClause[Any],
    changes: Mapping[int, Mapping[str, object]],
) -> None:
    assert isinstance(key.table, sa.Table)
    untyped = sa.table(key.table.name, *map(sa.column, key.table.c.keys()))
    rows = source.execute(sa.select(untyped).where(among(untyped.c[key.name], changes))).mappings()
    for some in rows.partitions(ROWS_AT_ONCE):
        target.execute(untyped.insert(), [{**row, **changes[row[key.name]]} for row in some])
