"""Databases that are shared, damaged or polled, and disks that are full."""

import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from fuzzer import api
from storage.database import Database
from storage.saving import save
from tests.campaign.rays import warm_mutagraph
from tests.storage.stored import restore
from tests.support import mutagraph, wait_until

# Root may write anywhere, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
READ_IT = """
import json, sys
from fuzzer import api
shared, own = sys.argv[1:]
api.backup(f"{own}/backup.db", shared)
api.merge(shared, f"{own}/merged.db")
files = shared, f"{own}/backup.db", f"{own}/merged.db"
print(json.dumps([sorted(each.evidence.title for each in api.findings(db)) for db in files]))
api.mark(1, "dismissed", shared)
"""


def titles(db):
    return sorted(finding.evidence.title for finding in api.findings(db))


def as_a_user(*command):
    return subprocess.run([*AS_A_USER, *map(str, command)], capture_output=True, text=True)


@pytest.fixture
def shared(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    yield folder
    folder.chmod(0o755)


@pytest.mark.slow
@pytest.mark.parametrize("state", ["closed", "with its WAL file", "of an older format"])
def test_a_database_in_a_read_only_folder_is_listed_backed_up_and_merged(
    db_copy, shared, tmp_path, state
):
    original = restore("0001", tmp_path) if "older" in state else db_copy
    with closing(sqlite3.connect(original, isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode = WAL")
        if "WAL" in state:
            writer.execute("UPDATE signatures SET title = title || ', only in the WAL file'")
            shutil.copy(f"{original}-wal", shared / "theirs.db-wal")
        shutil.copy(original, shared / "theirs.db")
    before = {file: file.read_bytes() for file in shared.iterdir()}
    shared.chmod(0o555)

    done = as_a_user(sys.executable, "-c", READ_IT, shared / "theirs.db", tmp_path)
    assert json.loads(done.stdout or "null") == [titles(original)] * 3, done.stderr
    assert "the file or its folder is read-only; work on a copy from `backup`" in done.stderr
    assert {file: file.read_bytes() for file in shared.iterdir()} == before


@pytest.mark.slow
def test_a_report_is_written_from_a_read_only_folder(recorded, planted_python, shared, tmp_path):
    api.backup(db := shared / "theirs.db", recorded)
    shared.chmod(0o555)
    with warm_mutagraph() as command:
        done = as_a_user(
            *command, "report", 4, "-o", tmp_path / "out", "--db", db, "--python", planted_python
        )
    assert done.returncode == 0, done.stderr
    assert "Asin" in (tmp_path / "out/4/issue.md").read_text()


@pytest.mark.parametrize("cut", [1, 1000, 4096, 10_000])
def test_a_database_that_is_cut_short_is_called_damaged(db_copy, tmp_path, cut):
    os.truncate(db_copy, db_copy.stat().st_size - cut)
    for use in (api.findings, api.status, lambda db: api.merge(db, tmp_path / "own.db")):
        with pytest.raises(api.UsageError, match=r"copy\.db: the database is damaged"):
            use(db_copy)
    assert not (tmp_path / "own.db").exists()


def test_damage_in_the_middle_is_not_copied(db_copy, tmp_path):
    with db_copy.open("r+b") as file:
        file.seek(-3 * 4096, os.SEEK_END)
        file.write(bytes(2 * 4096))
    for command in (("merge", db_copy), ("backup", "more.db", "--db", db_copy)):
        done = mutagraph(*command, cwd=tmp_path)
        assert (done.returncode, "the database is damaged" in done.stderr) == (2, True)
    assert [file.name for file in tmp_path.glob("*.db")] == ["copy.db"]


@pytest.mark.slow
def test_a_killed_merge_leaves_no_copy_and_no_change(db_copy, recorded, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    program = (
        "import sys, time; from fuzzer import api; from fuzzer.findings import merging as m\n"
        "merge = m.merge\n"
        "m.merge = lambda *both: (merge(*both), print('merged', flush=True), time.sleep(600))\n"
        "api.merge(*sys.argv[1:])"
    )
    command = [sys.executable, "-c", program, restore("0001", tmp_path), db_copy]
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as merging:
        assert merging.stdout.readline() == b"merged\n"
        merging.kill()
    assert not [*temporary.iterdir()]
    assert titles(db_copy) == titles(recorded)
    assert all(file.name.startswith(("0001.db", "copy.db")) for file in tmp_path.glob("*.*"))


def test_a_killed_backup_leaves_nothing(db, tmp_path):
    (copies := tmp_path / "copies").mkdir()
    program = (
        "import os, sys, time, pathlib; from storage.database import Database\n"
        "os.fsync = lambda _: (print('copied', flush=True), time.sleep(600))\n"
        "Database(pathlib.Path(sys.argv[1])).back_up(pathlib.Path(sys.argv[2]))"
    )
    command = [sys.executable, "-c", program, db.path, copies / "copy.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as copying:
        assert copying.stdout.readline() == b"copied\n"
        assert [*copies.iterdir()]
        copying.kill()
    wait_until(lambda: not [*copies.iterdir()])


def test_polling_never_makes_a_campaign_refuse(db):
    is_over, seen = threading.Event(), set()

    def poll():
        while not is_over.is_set():
            seen.add(db.running_campaign() is not None)

    (poller := threading.Thread(target=poll)).start()
    try:
        for _ in range(300):
            with db.claimed_for_campaign():
                pass
        with db.claimed_for_campaign():
            wait_until(lambda: True in seen)
    finally:
        is_over.set()
        poller.join()
    assert seen == {True, False}


def test_an_sqlite_that_is_too_old_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Exception, match=r"Mutagraph needs 3\.35 or later"):
        Database(tmp_path / "db", create=True)
    assert not [*tmp_path.iterdir()]


@contextmanager
def no_room():
    """SQLite fares as on a full disk, which a test may not be allowed to mount."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("revision", ["0001", "0005"])
def test_a_database_is_read_where_no_byte_can_be_written(tmp_path, revision):
    with closing(sqlite3.connect(db := restore(revision, tmp_path))) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    with no_room():
        read = api.findings(db), api.status(db), api.operators(db)
    assert read == (api.findings(db), api.status(db), api.operators(db))


def test_a_write_that_fails_on_a_full_disk_says_so(tmp_path, monkeypatch):
    api.mark(1, "reported", db := restore("0005", tmp_path))
    monkeypatch.setattr("storage.files.LEAST_ROOM_BYTES", 1 << 60)
    with pytest.raises(api.MutagraphError, match=r"0005\.db: its disk is full"), no_room():
        api.mark(1, "fixed", db)
    assert api.show(1, db).finding.status == "reported"


def test_a_file_that_does_not_fit_is_named_and_keeps_what_it_held(tmp_path):
    save(script := tmp_path / "repro.py", "before")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        with pytest.raises(OSError) as raised:
            save(script, "after" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert raised.value.filename == str(script)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"repro.py": "before"}
