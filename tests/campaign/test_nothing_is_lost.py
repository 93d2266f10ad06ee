"""A real worker and the driver's store, in one process, so that a test can choose the mutants."""

from contextlib import closing
from itertools import count
from random import Random

import pytest

from fuzzer import api
from fuzzer.campaign.driver.store import CampaignStore
from fuzzer.campaign.messages import Batch, Finished, Fuzzing, NewCoverage, Seed, WorkerSettings
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.actor import Worker
from fuzzer.campaign.worker.corpus import Parent, Pick
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.runner import TestRunner, Trial
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.limits import Limits
from fuzzer.graph.files import load_case
from fuzzer.graph.packing import restored, stored
from fuzzer.judge.tester import Tester
from storage import suspects
from storage.database import Database
from storage.records import Feature, KeptMutant, Origin, Reachable
from tests.support import case, gemm, lines, mutagraph, objects, unary


class Campaign:
    """One call of `fuzz`."""

    def __init__(self, db, engines):
        self.engines, self.sequence = engines, count(1)
        self.store = CampaignStore(db, engines.tvm.identity, Reachable(1, 0, ()))
        tester = Tester(engines, TvmPath.FAST)
        self.runner = TestRunner(FailureFilter(tester), Meter(engines), Ablation())
        self.runner.reached.learn(b for b in self.store.broadcasts if isinstance(b, Feature))

    def commit(self, batch, task=None):
        self.store.commit([Finished(task or Fuzzing(1, ""), 0, next(self.sequence), batch)], 1)

    def test(self, *mutants):
        batch = Batch()
        for mutant in mutants:
            valid, operator = self.engines.oracle.validate(mutant), mutant.operators[-1]
            pick = Pick(operator, Parent(mutant, Origin("seed"), (operator,)), valid)
            self.runner.test(Trial(pick, valid, ("mutation",)), Random(0), batch)
        self.commit(batch)

    def triage(self):
        settings = WorkerSettings(self.engines.tvm.python, (), Limits(), {}, Ablation())
        with closing(Worker(settings, [Seed.of("neg", unary("Neg"))])) as worker:
            sent = 0
            while task := self.store.next_in_line([]):
                unsent, sent = self.store.broadcasts[sent:], len(self.store.broadcasts)
                self.commit(worker.triage(unsent, task.suspect), task)

    @property
    def corpus(self):
        kept = (each for each in self.store.broadcasts if isinstance(each, KeptMutant))
        return [lines(restored(mutant.case))[-1] for mutant in kept]


@pytest.fixture
def db(tmp_path):
    with Database(tmp_path / "mutagraph.db", create=True) as db:
        yield db


@pytest.fixture
def call(db, entangled):
    return lambda: Campaign(db, entangled)


def broken(*_):
    raise KeyError("planted")


def test_an_exception_in_triage_keeps_the_case_and_status_leads_to_it(call, db, tmp_path):
    campaign, model = call(), gemm("alpha = 2.0")
    campaign.test(model)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fuzzer.triage.discovery.title", broken)
        campaign.triage()

    [status] = objects(mutagraph("status", "--json", cwd=tmp_path))
    [incident] = status["incidents"]
    assert (status["own_errors"], status["waiting"], status["findings"]) == (1, 1, 0)
    assert incident["summary"].startswith("KeyError at fuzzer/triage/discovery.py:")
    shown = mutagraph("status", "-o", "out", cwd=tmp_path).stdout
    assert incident["summary"] in shown
    assert "`status -o DIR`" in shown
    assert "KeyError: 'planted'" in (tmp_path / "out/incident-1/incident.txt").read_text()
    assert load_case(tmp_path / "out/incident-1").digest == model.digest

    call().triage()  # as after an upgrade
    assert [finding.evidence.condition_keys for finding in api.findings(db.path)] == [("alpha",)]


def test_an_exception_while_a_failure_is_matched_keeps_the_mutant(call, db, tmp_path, monkeypatch):
    monkeypatch.setattr("fuzzer.campaign.worker.failure_filter.match", broken)
    call().test(gemm("alpha = 2.0"))
    [folder] = api.save_incidents(tmp_path / "out", db.path)
    assert load_case(folder).digest == gemm("alpha = 2.0").digest


def test_a_failure_that_only_the_fast_path_shows_is_kept_as_a_sample(call, db, tmp_path):
    campaign, model = call(), unary("Floor", x=[1.5, 2.5])
    campaign.test(model)
    campaign.triage()
    status = api.status(db.path)
    assert (status.unconfirmed, status.findings, status.waiting) == (1, 0, 0)
    [incident] = status.incidents
    assert (incident.kind, incident.summary) == ("unconfirmed", "Floor wrong-value bug")
    assert "[-1.0, -2.0], expected [1.0, 2.0]" in incident.detail
    [folder] = api.save_incidents(tmp_path / "out", db.path)
    assert load_case(folder).digest == model.digest


def test_small_cases_of_one_bug_do_not_starve_another_bug_of_the_operator(call, db):
    campaign = call()
    campaign.test(*(gemm(f"alpha = {alpha}.0") for alpha in range(2, 7)), gemm("transB = 1", n=3))
    campaign.triage()
    keys = {finding.evidence.condition_keys for finding in api.findings(db.path)}
    assert keys == {("alpha",), ("transB=1",)}


def test_small_cases_do_not_push_a_large_one_with_the_same_conditions_out_of_the_queue(call, db):
    campaign = call()
    campaign.test(gemm("alpha = 2.0", n=8), *(gemm(f"alpha = {alpha}.0") for alpha in range(2, 7)))
    elements = []
    while task := campaign.store.next_in_line([]):
        elements.append(restored(task.suspect.case).elements)
        campaign.commit(Batch(), task)
    assert elements == [8] * suspects.KEPT_A_VARIETY + [128]


def test_a_branch_that_a_failing_mutant_reached_first_keeps_the_first_that_passes(call):
    def elu(alpha):
        return case(f"(float[2] x) => (float[2] y) {{ y = Elu<alpha = {alpha}>(x) }}")

    first = call()
    first.test(elu(9.0))
    assert first.corpus == []
    resumed = call()
    resumed.test(elu(2.0), elu(3.0))
    assert resumed.corpus == call().corpus == ["y = Elu(x, alpha=2.0)"]


def test_the_corpus_keeps_one_mutant_for_each_branch_however_many_there_are(call):
    campaign, mutant = call(), KeptMutant("Neg", stored(unary("Neg")), Origin("seed"))
    holding = [NewCoverage((f"branch {n}",), (), mutant) for n in range(100)]
    campaign.commit(Batch(coverage=holding * 2))
    assert len(call().corpus) == 100
