"""How SQLite is to open a file, which may be somebody else's, or in a folder that is read-only."""

import os
import sqlite3
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

OLDEST_SQLITE = (3, 35)  # for RETURNING, and for an upsert that names no column


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}-{suffix}")


def is_read_only(path: Path) -> bool:
    """Even a reader of a WAL database makes files beside it."""
    return path.exists() and not all(os.access(p, os.W_OK) for p in (path, path.resolve().parent))


def engine_of(path: Path) -> sa.Engine:
    options, pragmas = "", []
    if is_read_only(path):
        if not beside(path, "wal").exists():  # so nobody has it open
            options = "immutable=1"
        elif beside(path, "shm").exists():
            options = "mode=ro"
        else:  # SQLite then keeps its index of the WAL file in memory
            options, pragmas = "mode=ro&vfs=unix-none", ["locking_mode = EXCLUSIVE"]
    return _engine(_connector(f"{path.absolute().as_uri()}?{options}", *pragmas), sa.QueuePool)


def nameless_copy(source: sa.Engine) -> sa.Engine:
    """Of one moment. SQLite unlinks its file at once, so it goes however this process ends."""
    copy = _engine(_connector(""), sa.StaticPool)
    with source.connect() as reader, copy.connect() as writer:
        original, target = (each.connection.driver_connection for each in (reader, writer))
        assert original is not None
        original.backup(target)
    return copy


def _engine(connect: Callable[[], sqlite3.Connection], pool: type[sa.Pool]) -> sa.Engine:
    return sa.create_engine("sqlite://", creator=connect, poolclass=pool)


def _connector(uri: str, *pragmas: str) -> Callable[[], sqlite3.Connection]:
    def connect() -> sqlite3.Connection:
        # We say BEGIN ourselves, which also covers migrations.
        connection = sqlite3.connect(
            uri, timeout=30, uri=True, isolation_level=None, check_same_thread=False
        )
        for pragma in (*pragmas, "trusted_schema = OFF", "synchronous = FULL"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    return connect
