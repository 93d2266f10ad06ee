"""The hits of signatures, by who counted them.

Each command counts under a token of its own, so a token's count grows in one file only, however
that file is copied. Of two files, the one with the larger count for a token has all its hits.
"""

import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from storage.database import Transaction
from storage.tables import UtcTime, campaign, hits_by_token, signatures

# Built once, since that costs more than to run them.
_ADD_TO_TOTAL = (
    signatures.update()
    .where(signatures.c.id == sa.bindparam("signature"))
    .values(
        hits=signatures.c.hits + sa.bindparam("more"),
        last_seen=sa.func.max(signatures.c.last_seen, sa.bindparam("seen", type_=UtcTime)),
    )
)
_ADD_TO_TOKEN = insert(hits_by_token).on_conflict_do_update(
    set_={"hits": hits_by_token.c.hits + insert(hits_by_token).excluded.hits}
)
_FILE_TOKEN = sa.select(campaign.c.token)


def new_token() -> str:
    return secrets.token_hex(8)


def add(db: Transaction, more: Mapping[int, tuple[Mapping[str, int], datetime]]) -> None:
    """`more` maps a signature's id to its new hits by token, and the time of the last."""
    if not more:
        return
    totals = [
        {"signature": signature_id, "more": sum(counts.values()), "seen": seen}
        for signature_id, (counts, seen) in more.items()
    ]
    db.execute(_ADD_TO_TOTAL, totals)
    of_the_file = db.execute(_FILE_TOKEN).scalar_one()
    if rows := [
        {"signature_id": signature_id, "campaign": token, "hits": count}
        for signature_id, (counts, _) in more.items()
        for token, count in counts.items()
        if token != of_the_file
    ]:
        db.execute(_ADD_TO_TOKEN, rows)


def by_signature(db: Transaction) -> dict[int, Counter[str]]:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for signature_id, token, count in db.execute(sa.select(hits_by_token)):
        counts[signature_id][token] = count
    of_the_file = db.execute(_FILE_TOKEN).scalar_one()
    for signature_id, total in db.execute(sa.select(*signatures.c["id", "hits"])):
        counts[signature_id][of_the_file] = total - counts[signature_id].total()
    return counts
