"""Failures that a campaign could not queue, as it was stopped while the write lock was held.

They wait in a small database beside the campaign's, until its next call.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from storage import builds, suspects
from storage.database import Database
from storage.files import beside
from storage.records import Suspect, TvmBuild


def file_of(path: Path) -> Path:
    return beside(path, "unsaved")


def keep(path: Path, tvm: TvmBuild, failures: Collection[Suspect]) -> None:
    with Database(file_of(path), create=True) as db, db.writing() as transaction:
        builds.add(transaction, tvm)
        suspects.add(transaction, tvm.build, failures)


@contextmanager
def taken(path: Path) -> Iterator[dict[TvmBuild, list[Suspect]]]:
    """The file goes once the block has ended well."""
    if not (file := file_of(path)).exists():
        yield {}
        return
    with Database(file, create=True) as db, db.writing() as transaction:
        kept = {tvm: suspects.on_tvm(transaction, tvm.build) for tvm in builds.known(transaction)}
    yield kept
    file.unlink()
    beside(file, "lock").unlink()
