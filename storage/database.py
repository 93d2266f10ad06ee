"""Opening the file, bringing it up to date, and transactions on it."""

import fcntl
import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa

APPLICATION_ID = 0x4D555441  # "MUTA"
REVISION = "0004"  # the newest migration; naming it here spares most commands Alembic's import

Transaction = sa.Connection


class UnusableDatabase(Exception):
    """The file cannot serve as this release's database, and has not been changed."""


class StorageFailure(Exception):
    """A read or a write failed. What was committed before is whole."""


class Database:
    def __init__(self, path: Path, create: bool = False, migrate: bool = True) -> None:
        if not create and not path.exists():
            raise UnusableDatabase(f"{path}: no such database; `fuzz` makes one, or pass --db FILE")
        self.path = path
        self._engine = sa.create_engine(sa.URL.create("sqlite", database=str(path.absolute())))
        sa.event.listen(self._engine, "connect", _configure)
        try:
            revision = self._revision()
            if revision is None and not create:
                raise UnusableDatabase(f"{path}: the file is empty; `fuzz` makes a database in it")
            if revision != REVISION and migrate:
                self._migrate()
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
        with self._reporting_failure(), self._beside("lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            with self._engine.begin() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    @contextmanager
    def claimed_for_campaign(self) -> Iterator[None]:
        """The kernel lifts the claim however this process ends."""
        with self._reporting_failure():
            claim = self._beside("campaign").open("a")
        with claim:
            try:
                fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                raise UnusableDatabase(
                    f"{self.path}: a campaign is running on it ({self.running_campaign()}); "
                    "stop that one, or pass another --db"
                ) from None
            claim.truncate(0)
            print(f"process {os.getpid()} on {socket.gethostname()}", file=claim, flush=True)
            yield

    def running_campaign(self) -> str | None:
        """Which process runs a campaign on this file, if any does."""
        if not self._beside("campaign").exists():
            return None
        with self._beside("campaign").open() as claim:
            try:
                fcntl.flock(claim, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except OSError:
                return claim.read().strip()
        return None

    def back_up(self, target: Path) -> None:
        """The copy is of one moment, and gets its name only once it is whole."""
        with (
            self._reporting_failure(target),
            tempfile.TemporaryDirectory(dir=target.parent) as folder,
        ):
            partial = Path(folder, "copy").absolute()
            with self._engine.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(partial),))
            with partial.open("rb") as copy:
                os.fsync(copy.fileno())
            partial.rename(target)

    def close(self) -> None:
        self._engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self.path.resolve()}-{suffix}")

    @contextmanager
    def _reporting_failure(self, about: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sa.exc.DatabaseError as error:
            raise StorageFailure(f"{about or self.path}: {error.orig}") from error
        except OSError as error:
            raise StorageFailure(f"{about or self.path}: {error.strerror}") from error

    def _revision(self) -> str | None:
        with self.reading() as connection:
            if not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
                return None
            if connection.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise UnusableDatabase(f"{self.path}: not a Mutagraph database; pass another --db")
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
        with self.writing(foreign_keys=False) as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves, which also covers migrations
    connection.execute("PRAGMA busy_timeout = 30000")
    connection.execute("PRAGMA trusted_schema = OFF")  # the file may be somebody else's
    connection.execute("PRAGMA synchronous = FULL")
