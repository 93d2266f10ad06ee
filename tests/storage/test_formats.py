import json
import sqlite3
from contextlib import closing

import pytest

from fuzzer import api
from fuzzer.api.objects import details_object, plain
from storage import suspects
from storage.database import REVISION, Database
from tests.storage.stored import FORMATS, restore

REVISIONS = sorted(path.stem for path in FORMATS.glob("*.sql"))


def test_the_newest_format_has_a_stored_database():
    assert REVISIONS[-1] == REVISION


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_stored_database_opens_whole(revision, tmp_path):
    db = restore(revision, tmp_path)
    then = json.loads((FORMATS / f"{revision}.json").read_text())
    for finding in then["findings"]:
        shown = json.loads(json.dumps(details_object(api.show(finding["id"], db)), default=plain))
        assert {key: shown[key] for key in finding} == finding
    status = api.status(db)
    assert (status.tests, status.waiting, status.reach.corpus) == tuple(
        then["tests, waiting, corpus"]
    )
    assert [each.summary for each in status.incidents] == then.get("incidents", [])
    assert api.progress(db)[-1].tests == status.tests
    assert len(api.merge(db, tmp_path / "merged.db").ids) == len(then["findings"])
    with api.drafting(db) as files:
        assert all("repro.py" in files(finding["id"]) for finding in then["findings"])


def test_a_failure_that_the_first_format_queued_is_still_in_line(tmp_path):
    path = restore("0001", tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        [(build, model)] = connection.execute("""
            INSERT INTO suspects SELECT NULL, tvm_build, 'key', 'crash', 0, 1, 'triage', 0,
                seed, mutations, seed_passes, pipeline, model, inputs FROM corpus LIMIT 1
            RETURNING tvm_build, model""")
    with Database(path) as db, db.reading() as transaction:
        _, waiting = suspects.next_in_line(transaction, build, [])
    assert (waiting.key, waiting.case.model) == ("key", model)
