"""A dismissal holds for what was dismissed, and for no other fault of its operator."""

from dataclasses import replace

import pytest

from fuzzer import api
from fuzzer.execute.engines import Engines
from storage.database import Database
from tests import planting
from tests.findings.entries import enter_on, entry_of
from tests.support import case, enter, record_in

FAULTS = """
@_plant("Pad")
def _spoil_two_modes(healthy, bb, inputs, attr, params):
    mode, result = attr.get("mode"), bb.normalize(healthy(bb, inputs, attr, params))
    return {b"reflect": relax.op.negative(result), b"wrap": result + result}.get(mode, result)
"""


def pad(mode, size=3):
    graph = f"""(float[{size}] x) => (float[?] y) <int64[2] p = {{1, 1}}> {{
        y = Pad<mode = "{mode}">(x, p) }}"""
    return case(graph, 19)


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    with Engines(planting.python_with(tmp_path_factory.mktemp("faulty"), FAULTS)) as engines:
        yield engines


@pytest.fixture
def dismissed(tmp_path, faulty):
    api.mark(record_in(tmp_path / "db", pad("reflect"), faulty), "dismissed", tmp_path / "db")
    return tmp_path / "db"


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


def test_a_recorded_fault_stays_apart_through_regroup(dismissed, faulty):
    assert record_in(dismissed, pad("wrap"), faulty) == 2
    assert api.regroup(dismissed, faulty.tvm.python).folded == {}
    assert listed(dismissed) == APART


@pytest.mark.parametrize("lead", ["reflect", "wrap"])
def test_a_merge_dismisses_no_other_fault(dismissed, faulty, tmp_path, lead):
    other = tmp_path / "other"
    assert {record_in(other, pad(mode), faulty) for mode in (lead, "wrap", "reflect")} == {1}
    api.merge(dismissed, other)
    assert [finding.status for finding in api.findings(other)] == ["new"]
    assert [api.merge(other, dismissed).new for _ in range(2)] == [(2,), ()]
    assert listed(dismissed) == APART


def test_a_dismissal_holds_on_another_build_and_for_no_other_fault(dismissed, faulty, tmp_path):
    newer = replace(faulty.tvm.identity, build="newer")
    wrap = entry_of(tmp_path / "other", record_in(tmp_path / "other", pad("wrap"), faulty))
    entered = [enter_on(newer, dismissed, each) for each in (entry_of(dismissed, 1), wrap)]
    assert [each.is_new_finding for each in entered] == [False, True]
    assert listed(dismissed) == APART
