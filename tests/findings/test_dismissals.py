"""A dismissal holds for what was dismissed, and for no other fault of its operator."""

from dataclasses import replace

import pytest

from fuzzer import api
from storage.database import Database
from tests.findings.entries import enter_on, entry_of
from tests.support import case, enter, record_in

pytestmark = pytest.mark.slow


def pad(mode, size=3):
    graph = f"""(float[{size}] x) => (float[?] y) <int64[2] p = {{1, 1}}> {{
        y = Pad<mode = "{mode}">(x, p) }}"""
    return case(graph, 19)


@pytest.fixture(scope="module")
def entries(tmp_path_factory, faulty):
    """Each mode is triaged once, for all tests."""
    folder = tmp_path_factory.mktemp("modes")
    return {
        m: entry_of(folder / m, record_in(folder / m, pad(m), faulty)) for m in ("reflect", "wrap")
    }


@pytest.fixture
def dismissed(tmp_path, faulty, entries):
    enter_on(faulty.tvm.identity, path := tmp_path / "db", entries["reflect"])
    api.mark(1, "dismissed", path)
    return path


def listed(path):
    return sorted(
        (f.evidence.conditions, f.status, f.evidence.is_shrunk) for f in api.findings(path)
    )


APART = [(("mode=reflect",), "dismissed", True), (("mode=wrap",), "new", True)]


def test_a_campaign_counts_the_same_fault_and_finds_the_other(dismissed, faulty):
    with Database(dismissed, create=True) as db:
        assert [enter(pad(mode, 5), faulty, db) for mode in ("reflect", "wrap")] == [1, 2]
    assert listed(dismissed) == APART
    assert api.show(1, dismissed).finding.hits == 2


def test_a_recorded_fault_stays_apart_through_regroup(dismissed, faulty, entries):
    assert enter_on(faulty.tvm.identity, dismissed, entries["wrap"]).is_new_finding
    assert api.regroup(dismissed, faulty.tvm.python).folded == {}
    assert listed(dismissed) == APART


@pytest.mark.parametrize("lead", ["reflect", "wrap"])
def test_a_merge_dismisses_no_other_fault(dismissed, faulty, entries, tmp_path, lead):
    other = tmp_path / "other"
    for mode in (lead, "wrap", "reflect"):
        assert enter_on(faulty.tvm.identity, other, entries[mode]).row.finding_id == 1
    api.merge(dismissed, other)
    assert [finding.status for finding in api.findings(other)] == ["new"]
    assert [api.merge(other, dismissed).new for _ in range(2)] == [(2,), ()]
    assert listed(dismissed) == APART


def test_a_dismissal_holds_on_another_build_and_for_no_other_fault(dismissed, faulty, entries):
    newer = replace(faulty.tvm.identity, build="newer")
    entered = [enter_on(newer, dismissed, each) for each in entries.values()]
    assert [each.is_new_finding for each in entered] == [False, True]
    assert listed(dismissed) == APART
