"""Opening the file, bringing it up to date, and transactions on it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from typing import Self

import sqlalchemy as sa

from storage import claim
from storage.connections import OLDEST_SQLITE, beside, engine_of, is_read_only, nameless_copy

APPLICATION_ID = 0x4D555441  # "MUTA"
REVISION = "0005"  # the newest migration; naming it here spares most commands Alembic's import

Transaction = sa.Connection


class UnusableDatabase(Exception):
    """The file cannot serve as this release's database, and has not been changed."""


class StorageFailure(Exception):
    """A read or a write failed. What was committed before is whole."""


class Database:
    def __init__(self, path: Path, create: bool = False, as_copy: bool = False) -> None:
        """An older format is migrated: in a private copy, if asked or if the file is read-only."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise UnusableDatabase(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Mutagraph needs "
                f"{'.'.join(map(str, OLDEST_SQLITE))} or later; use a Python that has it"
            )
        if not create and not path.exists():
            raise UnusableDatabase(f"{path}: no such database; `fuzz` makes one, or pass --db FILE")
        self.path, self.is_read_only = path, is_read_only(path)
        self._engine = engine_of(path)
        try:
            self._open(create, as_copy)
        except (StorageFailure, UnusableDatabase) as error:
            self.close()
            raise UnusableDatabase(str(error)) from error

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """One consistent view, which blocks no writer."""
        with self._reporting_failure(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, foreign_keys: bool = True) -> Iterator[Transaction]:
        """All or nothing. SQLite before 3.51 can corrupt a WAL file with two writers, so lock."""
        self._expect_writable()
        with self._reporting_failure(), beside(self.path, "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            with self._transaction(foreign_keys) as connection:
                yield connection

    @contextmanager
    def claimed_for_campaign(self) -> Iterator[None]:
        self._expect_writable()
        with self._reporting_failure():
            taken = claim.take(self.path)
        if isinstance(taken, str):
            raise UnusableDatabase(
                f"{self.path}: a campaign is running on it ({taken or 'just starting'}); "
                "stop that one, or pass another --db"
            )
        with taken:
            yield

    def running_campaign(self) -> str | None:
        """Which process runs a campaign on this file, if any does."""
        return claim.holder(self.path)

    def back_up(self, target: Path) -> None:
        """The copy is of one moment, and gets its name only once it is whole."""
        self._expect_whole()
        partial = Path(f"{target.absolute()}-partial")  # a later try replaces what a kill leaves
        try:
            with self._reporting_failure(target), self._engine.connect() as connection:
                partial.unlink(missing_ok=True)
                connection.exec_driver_sql("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(partial),))
                with partial.open("rb") as copy:
                    os.fsync(copy.fileno())
                partial.rename(target)
        finally:
            with suppress(OSError):
                partial.unlink()

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, create: bool, as_copy: bool) -> None:
        revision = self._revision()
        if revision is None and not create:
            raise UnusableDatabase(f"{self.path}: the file is empty; `fuzz` makes a database in it")
        if as_copy or (self.is_read_only and revision != REVISION):
            with self._reporting_failure():
                original, self._engine = self._engine, nameless_copy(self._engine)
            original.dispose()
            self.is_read_only = True
            self._expect_whole()
        if revision != REVISION:
            self._migrate()

    @contextmanager
    def _transaction(self, foreign_keys: bool) -> Iterator[Transaction]:
        with self._reporting_failure(), self._engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _reporting_failure(self, about: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            if getattr(cause, "sqlite_errorname", "").startswith("SQLITE_CORRUPT"):
                raise self._damaged(cause) from error
            raise StorageFailure(f"{about or self.path}: {cause}") from error
        except JSONDecodeError as error:
            raise self._damaged("a value in it cannot be read") from error
        except OSError as error:
            raise StorageFailure(f"{about or self.path}: {error.strerror}") from error

    def _damaged(self, sign: object) -> UnusableDatabase:
        return UnusableDatabase(
            f"{self.path}: the database is damaged ({sign}); copy it again, or use a backup"
        )

    def _expect_writable(self) -> None:
        if self.is_read_only:
            raise UnusableDatabase(
                f"{self.path}: the file or its folder is read-only; work on a copy from `backup`"
            )

    def _expect_whole(self) -> None:
        """This reads every page."""
        with self.reading() as connection:
            if (said := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
                raise self._damaged(said.splitlines()[-1])

    def _expect_full_length(self, connection: Transaction) -> None:
        """SQLite reads zeros for the missing part of a last page, and says nothing."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        length, wal = connection.exec_driver_sql(query).scalar_one(), beside(self.path, "wal")
        may_be_in_wal = wal.exists() and wal.stat().st_size
        if not may_be_in_wal and (missing := length - self.path.stat().st_size) > 0:
            raise self._damaged(f"its last {missing:,} bytes are missing")

    def _revision(self) -> str | None:
        with self.reading() as connection:
            if not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
                return None
            if connection.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise UnusableDatabase(f"{self.path}: not a Mutagraph database; pass another --db")
            self._expect_full_length(connection)
            query = "SELECT version_num FROM alembic_version"
            revision: str = connection.exec_driver_sql(query).scalar_one()
        if revision > REVISION:
            raise UnusableDatabase(f"{self.path}: written by a newer Mutagraph; upgrade to open it")
        return revision

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "storage:migrations")
        # With foreign keys on, rebuilding a table would delete the rows that refer to it.
        begin = self._transaction if self.is_read_only else self.writing
        with begin(foreign_keys=False) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
