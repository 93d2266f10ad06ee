"""A real worker and the driver's store, in one process, so that a test can choose the mutants."""

from contextlib import closing
from itertools import count
from random import Random

import pytest

from fuzzer import api
from fuzzer.campaign.driver.store import CampaignStore
from fuzzer.campaign.messages import Batch, Finished, Fuzzing, NewCoverage, Seed, WorkerSettings
from fuzzer.campaign.worker.actor import Worker
from fuzzer.campaign.worker.loop import Loop
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.runner import Runner
from fuzzer.campaign.worker.search import Trial
from fuzzer.checks.tester import Tester
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.limits import Limits
from fuzzer.graph.packing import restored, stored
from fuzzer.loading.files import load_case
from fuzzer.triage.buckets import Buckets
from storage.database import Database
from storage.records import KeptMutant, Origin, Purpose, Reachable
from tests.support import case, gemm, lines, mutagraph, objects, unary

pytestmark = pytest.mark.slow


class Campaign:
    """One call of `fuzz`."""

    def __init__(self, db, engines):
        self.engines, self.sequence = engines, count(1)
        self.store = CampaignStore(db, engines.tvm.identity, Reachable(1, 0, ()))
        self.settings = WorkerSettings(engines.tvm.python, (), Limits(), {})
        tester, meter = Tester(engines, TvmPath.FAST), Meter(engines)
        self.loop = Loop(tester, meter, [], self.settings)
        self.runner, self.sent = Runner(self.loop.search, meter), 0

    def commit(self, batch, task=None):
        self.store.commit([Finished(task or Fuzzing(1, ""), 0, next(self.sequence), batch)], 1)

    def test(self, *mutants):
        for each in self.store.broadcasts[self.sent :]:
            self.loop.receive(each)
        batch, self.sent = Batch(), len(self.store.broadcasts)
        for mutant in mutants:
            valid, origin = self.engines.oracle.validate(mutant), Origin("seed", ("mutation",))
            self.runner.run(Trial(valid, origin, mutant.operators[-1]), Random(0), batch)
        self.commit(batch)

    def triage(self):
        """Return how many failures that took."""
        with closing(Worker(self.settings, [Seed.of("neg", unary("Neg"))])) as worker:
            sent = jobs = 0
            while task := self.store.next_in_line([], [Purpose.TRIAGE]):
                unsent, sent = self.store.broadcasts[sent:], len(self.store.broadcasts)
                self.commit(worker.triage(unsent, task.suspect), task)
                jobs += 1
        return jobs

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


def test_an_exception_while_a_failure_is_counted_keeps_the_mutant(call, db, tmp_path, monkeypatch):
    monkeypatch.setattr("fuzzer.triage.buckets.bucket_of", broken)
    campaign, batch, model = call(), Batch(), gemm("alpha = 2.0")
    campaign.loop.receive(Seed.of("seed", model))
    for _ in range(2):
        campaign.loop.take_a_turn(batch)
    campaign.commit(batch)
    [folder] = api.save_incidents(tmp_path / "out", db.path)
    assert load_case(folder).digest == model.digest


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


def test_every_failure_is_one_hit_though_few_are_triaged(call, db):
    campaign, jobs = call(), 0
    for first in range(2, 22, 5):
        campaign.test(*(gemm(f"alpha = {alpha}.0") for alpha in range(first, first + 5)))
        jobs += campaign.triage()
    [finding] = api.findings(db.path)
    assert (finding.hits, jobs) == (20, 3)


def test_many_workers_that_meet_one_bug_queue_it_a_few_times(call, db):
    campaign = call()
    for _ in range(16):
        campaign.loop.search.buckets = Buckets()
        campaign.test(gemm("alpha = 2.0"))
    assert campaign.triage() == 5
    assert [finding.hits for finding in api.findings(db.path)] == [16]


def test_a_bug_behind_the_conditions_of_a_known_one_is_found(call, db):
    campaign = call()
    for model in (gemm("alpha = 2.0"), gemm("alpha = 2.0, transB = 1")):
        campaign.test(model)
        campaign.triage()
    keys = {finding.evidence.condition_keys for finding in api.findings(db.path)}
    assert keys == {("alpha",), ("transB=1",)}


def test_a_line_that_has_declined_one_model_is_no_excuse_for_another(call, db):
    campaign = call()
    for model in (case("(float[n] x) => (float[n] y) { y = Softplus(x) }"), unary("Softplus")):
        campaign.test(model)
        campaign.triage()
    assert {each.evidence.verdict for each in api.findings(db.path)} == {"bug", "unsupported"}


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
