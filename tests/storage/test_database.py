import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from storage import progress
from storage.database import REVISION, Database, UnusableDatabase
from storage.records import Sample
from storage.tables import metadata, now
from tests.storage.stored import TVM


def test_the_migrations_build_the_tables_that_the_code_uses(db):
    with db.reading() as transaction:
        context = MigrationContext.configure(transaction)
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == REVISION
        assert transaction.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_a_write_that_fails_leaves_nothing(db):
    with pytest.raises(ZeroDivisionError), db.writing() as transaction:
        progress.add_counts(transaction, {"tests": 1})
        raise ZeroDivisionError
    with db.reading() as transaction:
        assert progress.counts(transaction) == {}


def test_no_batch_counts_twice(db):
    with db.writing() as transaction:
        run = progress.start_run(transaction, TVM.build)
        batches = [(0, 1), (0, 1), (1, 1), (0, 2), (0, 1)]
        claimed = [progress.claim_batch(transaction, run, *batch) for batch in batches]
    assert claimed == [True, False, True, True, False]


def test_samples_stay_few_and_spread_over_the_whole_campaign(db, monkeypatch):
    monkeypatch.setattr(progress, "SAMPLES_KEPT", 10)
    with db.writing() as transaction:
        for second in range(200):
            progress.add_sample(transaction, Sample(now(), second, *[0] * 7))
        kept = [sample.seconds for sample in progress.all_samples(transaction)]
    assert (len(kept), kept[0], kept[-1]) == (10, 0, 199)
    assert max(later - earlier for earlier, later in pairwise(kept)) < 50


def test_asking_about_a_campaign_does_not_lift_its_claim(db):
    with db.claimed_for_campaign():
        assert all(db.running_campaign().startswith("process ") for _ in range(2))
    assert db.running_campaign() is None


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_files_that_are_not_ours_are_refused_untouched(tmp_path):
    foreign, text, newer = tmp_path / "foreign.db", tmp_path / "notes.txt", tmp_path / "newer.db"
    run_sql(foreign, "CREATE TABLE recipes (name)")
    text.write_text("Not a database, but somebody's notes.\n" * 9)
    Database(newer, create=True).close()
    run_sql(newer, "UPDATE alembic_version SET version_num = '9999'")
    problems = {foreign: "not a Mutagraph", text: "not a database", newer: "written by a newer"}
    for path, problem in problems.items():
        before = path.read_bytes()
        with pytest.raises(UnusableDatabase, match=problem):
            Database(path, create=True)
        assert path.read_bytes() == before
