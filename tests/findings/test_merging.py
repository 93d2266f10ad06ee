"""Copies of one database that go their own ways, and meet again."""

import shutil
import sqlite3
from contextlib import closing
from itertools import product

import pytest
import sqlalchemy as sa

from benchmarks.queries import grow
from fuzzer import api
from fuzzer.findings.marking import mark_finding
from fuzzer.findings.registry import FindingRegistry
from fuzzer.triage.evidence import signature_of
from fuzzer.vocabulary import Status
from storage import builds, signatures
from storage.database import Database
from tests.findings.entries import enter_on, entry_of
from tests.storage.stored import upgraded

pytestmark = pytest.mark.slow

OURS, THEIRS = "https://example.org/ours", "https://example.org/theirs"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return upgraded("0005", tmp_path_factory.mktemp("stored"))


@pytest.fixture
def ours(stored, tmp_path):
    return shutil.copy(stored, tmp_path / "ours.db")


@pytest.fixture
def theirs(ours, tmp_path):
    return shutil.copy(ours, tmp_path / "theirs.db")


def hit(path, times):
    """Finding 1, as one call of `fuzz` does."""
    with Database(path) as db, db.writing() as transaction:
        [tvm] = builds.known(transaction)
        signature = signature_of(signatures.lead_of(transaction, 1).evidence)
        FindingRegistry(transaction, tvm).add_hits(transaction, {signature: times})


def with_findings(size, path):
    """Each has a cause of its own, and no mark."""
    grow(path, size)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("""
            UPDATE signatures SET identity = id, cause = finding_id;
            UPDATE finding_records SET status = 'new', url = NULL, duplicate_of = NULL,
                folded_into = NULL;
            DELETE FROM marks""")
    return path


def first(path):
    return api.show(1, path).finding


def mark(path, status, url=None):
    api.mark(1, status, path, url=url, of=2 if status == "duplicate" else None)


@pytest.mark.parametrize("copy", [lambda db, to: api.backup(to, db), shutil.copy])
def test_copies_that_have_both_gone_on_add_up_and_count_nothing_twice(ours, tmp_path, copy):
    hit(ours, 1000)
    copy(ours, theirs := tmp_path / "theirs.db")
    before = first(ours).hits
    hit(ours, 3)
    hit(theirs, 20)
    for source, target in [(theirs, ours), (theirs, ours), (ours, theirs), (theirs, ours)]:
        api.merge(source, target)
        assert first(target).hits == before + 23

    copy(theirs, third := tmp_path / "third.db")
    hit(theirs, 400)
    hit(third, 5000)
    for source, target in [(third, theirs), (third, ours), (theirs, ours), (ours, third)]:
        api.merge(source, target)
    assert [first(each).hits for each in (ours, theirs, third)] == [before + 5423] * 3


def test_a_bug_that_two_copies_have_each_found_has_the_hits_of_both(db_copy, tmp_path, planted):
    theirs = shutil.copy(db_copy, tmp_path / "theirs.db")
    entry = entry_of(db_copy, 3, operator="Elu", cause="another")
    found = [enter_on(planted.tvm.identity, db, entry).row.finding_id for db in (db_copy, theirs)]
    assert api.merge(theirs, db_copy).new == ()
    assert (found, api.show(5, db_copy).finding.hits) == ([5, 5], 2)


STATUSES = ["new", "dismissed", "duplicate", "reported", "fixed", "regressed"]
# Ours down, and theirs across in the same order.
OUTCOMES = """
new        dismissed  duplicate  reported   fixed      regressed
dismissed  dismissed  dismissed  reported   fixed      regressed
duplicate  duplicate  duplicate  reported   fixed      regressed
reported   reported   reported   reported   fixed      regressed
fixed      fixed      fixed      fixed      fixed      regressed
regressed  regressed  regressed  regressed  regressed  regressed
""".split()


@pytest.mark.parametrize("newer", ["ours", "theirs"])
def test_of_two_independent_marks_the_one_that_says_more_stands(ours, tmp_path, newer):
    pairs = dict(enumerate(product(STATUSES, repeat=2), start=3))
    theirs = shutil.copy(with_findings(max(pairs), ours), tmp_path / "theirs.db")
    sides = [(0, ours, OURS), (1, theirs, THEIRS)]
    for side, path, url in sides if newer == "theirs" else sides[::-1]:
        with Database(path) as db, db.writing() as transaction:
            for finding, pair in pairs.items():
                original = 2 if pair[side] == "duplicate" else None
                mark_finding(transaction, finding, Status(pair[side]), url, original, None)
    api.merge(theirs, ours)
    merged = [api.show(finding, ours) for finding in pairs]
    assert [each.finding.status for each in merged] == OUTCOMES
    for (own, other), details in zip(pairs.values(), merged, strict=True):
        assert details.finding.url == (OURS if details.finding.status == own else THEIRS)
        assert {(each.status, each.url) for each in details.marks} >= {(own, OURS), (other, THEIRS)}

    api.merge(ours, theirs)
    api.merge(theirs, ours)
    assert api.findings(theirs) == api.findings(ours)
    assert [api.show(finding, ours) for finding in pairs] == merged


def test_the_link_of_a_mark_that_yields_is_kept_if_there_is_no_other(ours, theirs):
    mark(theirs, "reported", THEIRS)
    mark(ours, "fixed", url="")
    api.merge(theirs, ours)
    assert (first(ours).status, first(ours).url) == ("fixed", THEIRS)


@pytest.mark.parametrize(
    ("earlier", "later", "outcome"),
    [
        ("dismissed", "new", "new"),
        ("duplicate", "new", "new"),
        ("fixed", "reported", "reported"),
        ("regressed", "fixed", "fixed"),
        ("new", "dismissed", "dismissed"),
        ("reported", "dismissed", "reported"),
    ],
)
def test_a_mark_made_in_sight_of_ours_stands_unless_it_dismisses_what_is_filed(
    ours, theirs, earlier, later, outcome
):
    mark(ours, earlier)
    api.merge(ours, theirs)
    mark(theirs, later)
    api.merge(ours, theirs)
    api.merge(theirs, ours)
    assert (first(ours).status, first(theirs).status) == (outcome, later)


def test_findings_that_are_folded_in_opposite_ways_make_no_circle(ours, theirs):
    api.mark(1, "duplicate", ours, of=2)
    api.mark(2, "duplicate", theirs, of=1, url=THEIRS)
    api.merge(theirs, ours)
    original = api.show(2, ours)
    assert (original.finding.status, original.finding.url) == ("new", THEIRS)
    assert original.duplicates == (1,)
    api.merge(ours, theirs)
    assert api.findings(theirs) == api.findings(ours)


def test_a_mark_from_a_clock_that_is_ahead_can_be_changed(ours, theirs):
    mark(theirs, "dismissed")
    with closing(sqlite3.connect(theirs)) as connection, connection:
        connection.execute("UPDATE marks SET at = '2999' || substr(at, 5) WHERE finding_id = 1")
    api.merge(theirs, ours)
    mark(ours, "reported")
    assert first(ours).status == "reported"


def test_the_statements_under_the_write_lock_do_not_grow_with_the_findings(ours, tmp_path):
    def statements(size):
        source = with_findings(size, shutil.copy(ours, tmp_path / f"{size}.db"))
        with closing(sqlite3.connect(source)) as connection, connection:
            connection.execute("""
                INSERT INTO marks (finding_id, at, status)
                SELECT id, first_seen, 'reported' FROM finding_records""")
        Database(target := tmp_path / f"into-{size}.db", create=True).close()
        run = []

        def count(*_):
            run.append(1)

        sa.event.listen(sa.Engine, "before_cursor_execute", count)
        try:
            assert [len(api.merge(source, target).new) for _ in range(2)] == [size, 0]
        finally:
            sa.event.remove(sa.Engine, "before_cursor_execute", count)
        return len(run)

    assert statements(200) - statements(100) < 10
