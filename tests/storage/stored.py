"""Databases as each format's release wrote them. A file in `formats/` is never changed."""

import sqlite3
from contextlib import closing
from pathlib import Path

from storage.records import TvmBuild

FORMATS = Path(__file__).with_name("formats")
TVM = TvmBuild("build", "0.27", "22", "1.24", "3.11", "linux")


def restore(revision, folder):
    path = folder / f"{revision}.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FORMATS / f"{revision}.sql").read_text(encoding="utf-8"))
    return path
