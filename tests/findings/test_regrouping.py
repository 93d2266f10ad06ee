import sqlite3
from collections import Counter
from contextlib import closing
from itertools import permutations

import numpy as np
import pytest

from fuzzer import api
from fuzzer.campaign.driver.store import CampaignStore
from fuzzer.campaign.messages import Batch, Finished, Fuzzing
from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.check import judge_case
from fuzzer.judge.tester import Tester
from fuzzer.triage.work import triage_failure
from storage.database import Database
from storage.records import Origin, Reachable
from tests.storage.stored import restore
from tests.support import case, mutagraph, objects, record_in, unary

MODELS = {
    "asin": unary("Asin", "float16"),
    "acos": unary("Acos", "float16"),
    "atan": unary("Atan", "float16"),
    "isinf": case("(float[1] x) => (bool[1] y) { y = IsInf<detect_positive = 0>(x) }", x=[np.inf]),
}


@pytest.fixture(scope="module")
def grouped(engines, tmp_path_factory):
    path = tmp_path_factory.mktemp("grouped") / "db"
    assert [record_in(path, model, engines) for model in MODELS.values()] == [1, 1, 1, 2]
    return path


@pytest.fixture
def misgrouped(grouped, tmp_path):
    """With no places. IsInf hides in Asin's finding, while Acos and Atan have their own."""
    api.backup(path := tmp_path / "db", grouped)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("""
            INSERT INTO finding_records SELECT 3, status, url, NULL, NULL, first_seen
            FROM finding_records WHERE id = 1;
            UPDATE signatures SET place = NULL, cause = 'unplaced: ' || id, hits = id,
                finding_id = CASE id WHEN 4 THEN 1 ELSE id END, is_lead = id < 4""")
    return path


def test_regroup_splits_and_folds_and_keeps_ids_marks_and_hits(misgrouped):
    api.mark(3, "reported", misgrouped, url="https://example.org/1")
    [printed] = objects(mutagraph("regroup", "--db", misgrouped, "--json"))
    assert (printed["folded"], printed["split_off"]) == ({"1": 3, "2": 3}, {"4": 1})
    listed = {each.id: each for each in api.findings(misgrouped)}
    assert {its_id: each.hits for its_id, each in listed.items()} == {3: 1 + 2 + 3, 4: 4}
    assert (listed[3].status, listed[3].url) == ("reported", "https://example.org/1")
    assert listed[4].evidence.place.function == "IsInf._impl_v10"
    again = api.regroup(misgrouped)
    assert (again.placed, again.folded, again.split_off) == (4, {}, {})


def test_a_running_campaign_follows_a_regroup(misgrouped, engines):
    def commit(batch, sequence):
        store.commit([Finished(Fuzzing(1, ""), 0, sequence, batch)], 1)

    model, tester = unary("Asinh", "float16"), Tester(engines, TvmPath.FAST)
    found = triage_failure(judge_case(model, engines).diagnosis, model, Origin("s"), (), tester)
    with Database(misgrouped) as db, db.claimed_for_campaign():
        store = CampaignStore(db, engines.tvm.identity, Reachable(1, 0, ()))
        [isinf] = (each for each in store.broadcasts if each.operator == "IsInf")
        assert api.regroup(misgrouped).split_off == {4: 1}
        commit(Batch(hits=Counter({isinf: 10})), 1)
        commit(Batch(entries=found.entries), 2)
    assert store.new_findings == []
    assert {each.id: (each.hits, *each.affects) for each in api.findings(misgrouped)} == {
        1: (1 + 2 + 3 + 1, "Acos", "Asin", "Asinh", "Atan"),
        4: (4 + 10, "IsInf"),
    }


def test_regroup_leaves_what_a_person_has_marked(misgrouped):
    api.mark(1, "reported", misgrouped)
    api.mark(2, "dismissed", misgrouped)
    assert api.regroup(misgrouped).folded == {3: 1}
    assert api.show(2, misgrouped).finding.status == "dismissed"


def test_regroup_needs_the_tvm_that_found_them(misgrouped, planted_python):
    with pytest.raises(api.UsageError, match="pass --python"):
        api.regroup(misgrouped, planted_python)


def test_a_merge_into_an_empty_database_joins_nothing(misgrouped, tmp_path):
    api.regroup(misgrouped)
    assert api.merge(misgrouped, tmp_path / "empty").ids == {1: 1, 2: 2, 3: 3, 4: 4}
    assert len(api.findings(tmp_path / "empty")) == len(api.findings(misgrouped))


def test_the_order_of_arrival_does_not_matter(engines, tmp_path):
    for number, order in enumerate(permutations(["asin", "acos", "isinf"])):
        ids = {name: record_in(tmp_path / str(number), MODELS[name], engines) for name in order}
        assert ids["asin"] == ids["acos"] != ids["isinf"]


def test_the_first_releases_findings_say_that_they_have_no_place(tmp_path):
    first = objects(mutagraph("findings", "--db", restore("0001", tmp_path), "--json"))[0]
    assert [first["place"][key] for key in ("layer", "file", "function", "line")] == [None] * 4
