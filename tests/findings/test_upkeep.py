"""Marks, duplicates, backups and merges."""

import pytest

from fuzzer import api
from tests.support import SCATTER_ADD, case, record_in

URL = "https://github.com/apache/tvm/issues/19564"


def listed(db, **filters):
    return {finding.id: (finding.hits, *finding.affects) for finding in api.findings(db, **filters)}


def test_a_mark_keeps_its_history_and_the_link(db_copy):
    api.mark(3, "Reported", db_copy, url=URL, note="filed")
    finding = api.mark(3, "fixed", db_copy)
    assert (finding.status, finding.url) == ("fixed", URL)
    history = [(mark.status, mark.url, mark.note) for mark in api.show(3, db_copy).marks]
    assert history == [("reported", URL, "filed"), ("fixed", None, None)]
    assert api.mark(3, "new", db_copy, url="").url is None


def test_duplicates_fold_into_their_original_along_a_chain_and_unfold_again(db_copy):
    before = listed(db_copy)
    api.mark(4, "duplicate", db_copy, of=2)
    api.mark(2, "duplicate", db_copy, of=3)
    assert listed(db_copy) == {3: (3, "Asin", "Cosh", "ScatterElements"), 1: (1, "Celu")}
    assert list(listed(db_copy, operator="asin")) == [3]
    assert listed(db_copy, status="duplicate").keys() == {2, 4}
    with pytest.raises(api.UsageError, match="4 is itself a duplicate of 3"):
        api.mark(3, "duplicate", db_copy, of=4)
    api.mark(2, "new", db_copy)
    assert listed(db_copy)[2] == (2, "Asin", "Cosh")
    api.mark(4, "new", db_copy)
    assert listed(db_copy) == before


@pytest.mark.parametrize(
    ("status", "more", "problem"),
    [
        ("duplicate", {}, "pass --of"),
        ("duplicate", {"of": 3}, "of itself"),
        ("duplicate", {"of": 99}, "no finding 99"),
        ("fixed", {"of": 2}, "--of goes with"),
        ("fixd", {}, r"did you mean fixed\?"),
        ("reported", {"url": "javascript:alert(1)"}, "is not a link"),
    ],
)
def test_a_bad_mark_changes_nothing(db_copy, status, more, problem):
    with pytest.raises(api.UsageError, match=problem):
        api.mark(3, status, db_copy, **more)
    assert api.show(3, db_copy).marks == ()


@pytest.mark.slow
def test_merging_joins_causes_and_counts_no_hit_twice(db_copy, tmp_path, planted):
    other = tmp_path / "other.db"
    summed = case("(float[2] a) => (float[2] y) { y = Sum(a, a, a) }")
    assert [record_in(other, m, planted) for m in (summed, *[case(SCATTER_ADD)] * 2)] == [1, 2, 2]
    api.mark(2, "reported", other, url=URL)
    api.mark(1, "duplicate", other, of=2)
    untouched = other.read_bytes()

    merged = api.merge(other, db_copy)
    assert (merged.ids, merged.new, other.read_bytes()) == ({1: 5, 2: 3}, (5,), untouched)
    joined = api.show(3, db_copy)
    assert (joined.finding.hits, joined.finding.url, joined.duplicates) == (4, URL, (5,))
    assert api.show(5, db_copy).exhibit == api.show(1, other).exhibit

    api.merge(db_copy, other)
    assert api.merge(other, db_copy).new == ()
    assert api.show(3, db_copy) == joined
    assert api.show(2, other).finding.hits == 4


def test_merging_a_backup_changes_nothing(recorded, db_copy):
    before = api.findings(db_copy)
    api.merge(recorded, db_copy)
    assert api.findings(db_copy) == before


def test_a_backup_is_not_put_beside_the_wal_file_of_another_database(recorded, tmp_path):
    (tmp_path / "copy.db-wal").write_bytes(b"of a database that was deleted")
    with pytest.raises(api.UsageError, match="left from another database"):
        api.backup(tmp_path / "copy.db", recorded)


def test_a_backup_leaves_the_files_beside_it_alone(recorded, tmp_path):
    (own := tmp_path / "copy.db-partial").write_text("mine")
    api.backup(tmp_path / "copy.db", recorded)
    assert own.read_text() == "mine"


def test_a_backup_overwrites_nothing(recorded, db_copy):
    for target in (db_copy, recorded):
        with pytest.raises(api.UsageError, match="exists already"):
            api.backup(target, recorded)
