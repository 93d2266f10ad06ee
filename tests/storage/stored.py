"""Databases as the releases wrote them: 62a2ba8 format 0001, and 12ce9be format 0005."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.database import Database
from storage.records import TvmBuild

FORMATS = Path(__file__).with_name("formats")
TVM = TvmBuild("build", "0.27", "22", "1.24", "3.11", "linux")
DUMPS = sorted(path.stem for path in FORMATS.glob("*.sql"))


def restore(revision, folder):
    path = folder / f"{revision}.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FORMATS / f"{revision}.sql").read_text(encoding="utf-8"))
    return path


def upgraded(revision, folder):
    with Database(path := restore(revision, folder), upgrade=True) as db, db.writing():
        return path
