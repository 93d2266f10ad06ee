"""A read changes nothing, and a write migrates only a file that it has to itself."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from fuzzer import api
from storage.database import REVISION, Database
from storage.tables import metadata
from tests.storage.stored import DUMPS, restore, upgraded

pytestmark = pytest.mark.slow

# With the locks that both releases take.
OLDER_WRITER = """
import fcntl, os, sqlite3, sys
db, role = sys.argv[1:]
connection = sqlite3.connect(db, isolation_level=None)
connection.execute("PRAGMA journal_mode = WAL")
if role == "campaign":
    fcntl.flock(claim := open(db + "-campaign", "a"), fcntl.LOCK_EX)
    print(f"process {os.getpid()} on elsewhere", file=claim, flush=True)
for line in sys.stdin:
    connection.execute("UPDATE signatures SET hits = hits + 1 WHERE finding_id = 1 AND is_lead")
    print(flush=True)
"""


@contextmanager
def older_writer(db, role="campaign"):
    """It has added a hit to finding 1, and is killed at the end."""
    command = [sys.executable, "-c", OLDER_WRITER, db, role]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        try:
            add_a_hit(writer)
            yield writer
        finally:
            writer.kill()


def add_a_hit(writer):
    writer.stdin.write(b"\n")
    writer.stdin.flush()
    assert writer.stdout.readline()


def revision_of(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("SELECT * FROM alembic_version").fetchone()[0]


def files_of(db):
    """The index of the WAL file holds no data, and each reader writes to it."""
    files = db.parent.glob(f"{db.name}*")
    return {file.name: None if file.name.endswith("shm") else file.read_bytes() for file in files}


def read_in_every_way(db, out):
    for read in (api.status, api.findings, api.progress, api.operators, api.places):
        assert read(db)
    api.show(1, db)
    api.save_incidents(out / "incidents", db)
    api.backup(out / "backup.db", db)
    assert len(api.merge(db, out / "merged.db").new) >= len(api.findings(db))


@pytest.mark.parametrize("revision", ["0001", "0005", REVISION])
@pytest.mark.parametrize("state", ["closed", "killed"])
def test_reading_changes_no_file(tmp_path, revision, state):
    db = upgraded("0005", tmp_path) if revision == REVISION else restore(revision, tmp_path)
    with older_writer(db) as writer:
        if state == "closed":
            writer.communicate()
    before = files_of(db)
    assert (f"{db.name}-wal" in before) == (state == "killed")
    read_in_every_way(db, tmp_path)
    assert files_of(db) == before
    assert revision_of(tmp_path / "backup.db") == revision
    assert api.findings(tmp_path / "backup.db") == api.findings(db)


def test_a_report_and_a_survey_change_no_older_file(tmp_path, planted):
    """Finding 1 is a fault that is planted, and has no survey."""
    db = restore("0001-two-builds", tmp_path)
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE exhibits SET survey = NULL")
        connection.execute(
            "UPDATE tvm_builds SET build = ?1 WHERE rowid = 1",
            [build := planted.tvm.identity.build],
        )
        connection.execute("UPDATE finding_records SET tvm_build = ? WHERE id <= 3", [build])
    before = files_of(db)
    [written] = api.report([1], tmp_path / "out", db, planted.tvm.python)
    assert written.reproduces
    assert api.survey(1, db, planted.tvm.python)
    assert files_of(db) == before


@pytest.mark.parametrize("revision", DUMPS)
def test_an_older_file_reads_as_it_will_once_it_is_migrated(tmp_path, revision):
    def contents(path):
        with Database(path) as db, db.reading() as transaction:
            tables = {
                name: sorted(transaction.execute(table.select()), key=repr)
                for name, table in metadata.tables.items()
            }
        return tables, api.operators(path), api.findings(path, opset=18)

    migrated = shutil.copy(older := restore(revision, tmp_path), tmp_path / "migrated.db")
    with Database(migrated, create=True) as db, db.writing():
        pass
    assert contents(older) == contents(migrated)
    assert (revision_of(older), revision_of(migrated)) == (revision[:4], REVISION)


def test_reads_follow_the_campaign_of_an_older_release(tmp_path):
    with older_writer(db := restore("0001", tmp_path)) as writer:
        read_in_every_way(db, tmp_path)
        hits = api.show(1, db).finding.hits
        add_a_hit(writer)
        assert (api.show(1, db).finding.hits, api.status(db).running) == (hits + 1, True)
    assert revision_of(db) == "0001"


WRITES = {
    "mark": lambda db: api.mark(1, "reported", db),
    "merge": lambda db: api.merge(restore("0005", db.parent), db),
    "fuzz": lambda db: api.fuzz(api.Plan(tests=0), db),
    "regroup": api.regroup,
    "recheck": lambda db: api.recheck([1], db=db),
    "upstream": lambda db: api.upstream(db=db),
}


@pytest.mark.parametrize("command", WRITES)
def test_no_command_migrates_under_a_campaign(tmp_path, command):
    with older_writer(db := restore("0001", tmp_path)) as writer:
        with pytest.raises(api.UsageError, match=rf"campaign \(process {writer.pid} on elsewhere"):
            WRITES[command](db)
        add_a_hit(writer)
    assert revision_of(db) == "0001"


def test_a_migration_waits_for_the_end_of_a_writer_that_is_no_campaign(tmp_path):
    with older_writer(db := restore("0001", tmp_path), "recheck") as writer:
        with pytest.raises(api.UsageError, match=f"in use by process {writer.pid} "):
            api.mark(1, "reported", db)
        assert revision_of(db) == "0001"
        hits = api.show(1, db).finding.hits
    finding = api.mark(1, "reported", db)
    assert (finding.status, finding.hits, revision_of(db)) == ("reported", hits, REVISION)


def test_a_command_that_is_refused_migrates_nothing(tmp_path):
    db = restore("0001", tmp_path)
    with pytest.raises(api.NoSuchFinding):
        api.mark(999, "reported", db)
    with pytest.raises(api.UsageError):
        api.fuzz(api.Plan(python=tmp_path / "no such python"), db)
    assert revision_of(db) == "0001"
