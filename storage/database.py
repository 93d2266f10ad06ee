"""Opening the file, bringing it up to date, and transactions on it.

A read migrates only a copy in memory. The first write migrates the file, and needs it to itself.
"""

import fcntl
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from json import JSONDecodeError
from pathlib import Path
from typing import Self

import sqlalchemy as sa

from storage import claim
from storage.connections import (
    BUSY_SECONDS,
    OLDEST_SQLITE,
    copy_in_memory,
    error_name,
    reader_of,
    sole_writer_of,
    writer_of,
)
from storage.files import beside, has_rows_in_wal, is_on_full_disk, is_read_only
from storage.locks import holders, try_lock
from storage.saving import scratch_folder

APPLICATION_ID = 0x4D555441  # "MUTA"
REVISION = "0006"  # the newest migration; naming it here spares most commands Alembic's import
USUAL_WAIT_SECONDS = 2  # for the write lock; a longer wait is announced, and can be given up
POLL_SECONDS = 0.01
_ALEMBIC = threading.Lock()  # its state is global, and the web page reads in several threads

Transaction = sa.Connection


class UnusableDatabase(Exception):
    """The file cannot serve as this release's database, and has not been changed."""


class StorageFailure(Exception):
    """A read or a write failed. What was committed before is whole."""


class GaveUpWaiting(StorageFailure):
    """Another process holds the write lock, and nothing has been written."""


class Database:
    def __init__(
        self,
        path: Path,
        create: bool = False,
        upgrade: bool = False,
        note: Callable[[str], None] = lambda _: None,
    ) -> None:
        """With neither `create` nor `upgrade`, a file of an older format is read-only."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise UnusableDatabase(
                f"this Python has SQLite {sqlite3.sqlite_version}, and Mutagraph needs "
                f"{'.'.join(map(str, OLDEST_SQLITE))} or later; use a Python that has it"
            )
        if not create and not path.exists():
            raise UnusableDatabase(f"{path}: no such database; `fuzz` makes one, or pass --db FILE")
        self.path, self.is_read_only = path, is_read_only(path)
        self._reader, self._writer = reader_of(path), writer_of(path)
        self._note, self._announced = note, ""
        self._has_written = False
        self._migrated_copy: sa.Engine | None = None
        try:
            self._open(create, create or upgrade)
        except (StorageFailure, UnusableDatabase) as error:
            self.close()
            raise UnusableDatabase(str(error)) from error

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """One consistent view, in the current format, which blocks no writer.

        A file of an older format stays as the first read saw it, until it is migrated.
        """
        with self._reading_as_stored() as stored:
            if self._has_written or self._revision_in(stored) == REVISION:
                yield stored
                return
            self._migrated_copy = self._migrated_copy or _migrated_copy(stored)
        with self._reporting_failure(), self._migrated_copy.connect() as connection:
            yield connection

    @contextmanager
    def writing(self, gives_up: Callable[[], bool] = lambda: False) -> Iterator[Transaction]:
        """All or nothing. SQLite before 3.51 can corrupt a WAL file with two writers, so lock."""
        self._expect_writable()
        lock_file = beside(self.path, "lock")
        with self._reporting_failure(), lock_file.open("a") as lock:
            self._wait(lambda: try_lock(lock, fcntl.LOCK_EX), lambda: holders(lock_file), gives_up)
            revision = REVISION if self._has_written else self._revision()
            is_older = revision not in (None, REVISION)
            with self._alone() if is_older else self._among_others(gives_up) as connection:
                if revision != REVISION:
                    _migrate(connection)
                yield connection
        self._has_written = True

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
        self.expect_whole()
        with (
            self._reporting_failure(target),
            self._reader.connect() as connection,
            scratch_folder(".mutagraph-backup-", target.absolute().parent) as folder,
        ):
            partial = folder / "copy"
            connection.exec_driver_sql("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(partial),))
            with partial.open("rb") as copy:
                os.fsync(copy.fileno())
            partial.replace(target)

    def expect_whole(self) -> None:
        """Raise if the file is damaged. This reads every page."""
        with self._reading_as_stored() as connection:
            query = "PRAGMA main.quick_check(1)"
            if (said := connection.exec_driver_sql(query).scalar_one()) != "ok":
                raise self._damaged(said.splitlines()[-1])

    def close(self) -> None:
        self._writer.dispose()
        if self._migrated_copy:
            self._migrated_copy.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, create: bool, may_upgrade: bool) -> None:
        revision = self._revision()
        if revision is None and not create:
            raise UnusableDatabase(f"{self.path}: the file is empty; `fuzz` makes a database in it")
        if revision is None:
            with self.writing():
                pass
        elif revision != REVISION and not may_upgrade:
            self.is_read_only = True
        elif revision != REVISION and (campaign := self.running_campaign()) is not None:
            raise self._in_use(f"an older release's campaign ({campaign or 'just starting'})")

    @contextmanager
    def _reading_as_stored(self) -> Iterator[Transaction]:
        engine = self._writer if self._has_written else self._reader
        with self._reporting_failure(), engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def _among_others(self, gives_up: Callable[[], bool]) -> Iterator[Transaction]:
        with self._writer.begin() as connection:
            connection.exec_driver_sql("PRAGMA foreign_keys = ON")
            self._wait(lambda: _try_begin(connection), self._other_programs, gives_up)
            yield connection

    @contextmanager
    def _alone(self) -> Iterator[Transaction]:
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(sole_writer_of(self.path).begin())
                # With foreign keys on, rebuilding a table would delete the rows that refer to it.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN EXCLUSIVE")
            except sa.exc.OperationalError as error:
                if error_name(error).startswith("SQLITE_BUSY"):
                    raise self._in_use(holders(self.path)) from error
                raise
            yield connection

    def _wait(
        self, attempt: Callable[[], bool], holder: Callable[[], str], gives_up: Callable[[], bool]
    ) -> None:
        is_long_at, is_announced = time.monotonic() + USUAL_WAIT_SECONDS, False
        while not attempt():
            if time.monotonic() > is_long_at:
                if not is_announced and (name := holder()) != self._announced:
                    self._note(f"{self.path}: waiting for the write lock, which is held by {name}")
                    self._announced = name
                is_announced = True
                if gives_up():
                    raise GaveUpWaiting(f"{self.path}: {self._announced} holds the write lock")
            time.sleep(POLL_SECONDS)
        if is_announced:
            self._note(f"{self.path}: the write lock is free again")
            self._announced = ""

    def _other_programs(self) -> str:
        """The holders of SQLite's own lock. Until a file is in WAL mode, that includes readers."""
        index = beside(self.path, "shm")
        return holders(index, only_writers=True) if index.exists() else holders(self.path)

    @contextmanager
    def _reporting_failure(self, about: Path | None = None) -> Iterator[None]:
        file = about or self.path
        try:
            yield
        except (sa.exc.DatabaseError, sqlite3.DatabaseError) as error:
            cause, name = getattr(error, "orig", error), error_name(error)
            if name.startswith("SQLITE_CORRUPT"):
                raise self._damaged(cause) from error
            if name.startswith("SQLITE_BUSY"):
                cause = f"it is locked by {holders(self.path, only_writers=True)}"
            elif name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and is_on_full_disk(file):
                cause = "its disk is full"
            raise StorageFailure(f"{file}: {cause}") from error
        except JSONDecodeError as error:
            raise self._damaged("a value in it cannot be read") from error
        except OSError as error:
            raise StorageFailure(f"{file}: {error.strerror}") from error

    def _damaged(self, sign: object) -> UnusableDatabase:
        return UnusableDatabase(
            f"{self.path}: the database is damaged ({sign}); copy it again, or use a backup"
        )

    def _in_use(self, user: str) -> UnusableDatabase:
        return UnusableDatabase(
            f"{self.path}: this command would upgrade its format, but it is in use by {user}; "
            "stop that first, or work on a copy from `backup`"
        )

    def _expect_writable(self) -> None:
        if self.is_read_only:
            raise UnusableDatabase(
                f"{self.path}: the file or its folder is read-only; work on a copy from `backup`"
            )

    def _expect_full_length(self, connection: Transaction) -> None:
        """SQLite reads zeros for the missing part of a last page, and says nothing."""
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        length = connection.exec_driver_sql(query).scalar_one()
        if not has_rows_in_wal(self.path) and (missing := length - self.path.stat().st_size) > 0:
            raise self._damaged(f"its last {missing:,} bytes are missing")

    def _revision(self) -> str | None:
        """None if there is no database yet."""
        if not self.path.exists():
            return None
        with self._reading_as_stored() as connection:
            if not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
                return None
            if connection.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise UnusableDatabase(f"{self.path}: not a Mutagraph database; pass another --db")
            self._expect_full_length(connection)
            return self._revision_in(connection)

    def _revision_in(self, connection: Transaction) -> str:
        query = "SELECT version_num FROM alembic_version"
        revision: str = connection.exec_driver_sql(query).scalar_one()
        if revision > REVISION:
            raise UnusableDatabase(f"{self.path}: written by a newer Mutagraph; upgrade to open it")
        return revision


def others_writes(db: Transaction) -> object:
    """A value that changes whenever anyone else may have written to the file."""
    return db.connection.driver_connection, db.exec_driver_sql("PRAGMA data_version").scalar()


def _try_begin(connection: Transaction) -> bool:
    connection.exec_driver_sql("PRAGMA busy_timeout = 0")
    try:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    except sa.exc.OperationalError as error:
        if not error_name(error).startswith("SQLITE_BUSY"):
            raise
        return False
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")
    return True


def _migrated_copy(stored: Transaction) -> sa.Engine:
    copy = copy_in_memory(stored)
    with copy.begin() as connection:
        _migrate(connection)
    return copy


def _migrate(connection: Transaction) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "storage:migrations")
    config.attributes["connection"] = connection
    with _ALEMBIC:
        command.upgrade(config, "head")
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
