from random import Random

import numpy as np
import pytest

from fuzzer.campaign.messages import Batch, Seed, WorkerSettings
from fuzzer.campaign.worker.importer_walks import STEPS_A_TEST
from fuzzer.campaign.worker.loop import Loop
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.runner import Runner
from fuzzer.campaign.worker.search import Trial
from fuzzer.checks.tester import Tester
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.limits import Limits
from fuzzer.vocabulary import Focus, Stage
from storage.records import Origin
from tests.support import ZERO, case, gemm, recipe, unary

pytestmark = pytest.mark.slow


def walked(engines, model, turns, focus=Focus.IMPORTER, steps=()):
    """The batch, and each trial with its result."""
    log = []

    class Logging(Runner):
        def run(self, trial, rng, batch):
            log.append((trial, super().run(trial, rng, batch)))
            return log[-1][1]

    settings = WorkerSettings(None, model.operators, Limits(), {}, [focus], steps=steps)
    tester, batch = Tester(engines, TvmPath.FAST), Batch()
    loop = Loop(tester, Meter(engines), [Seed.of("seed", model)], settings, Logging)
    loop.rng.seed(0)
    for _ in range(turns):
        loop.take_a_turn(batch)
    assert batch.own_errors == []
    return batch, log


def test_one_test_covers_several_steps(entangled):
    model = case("(float[2,3,4] x) => (float[4,3,2] y) { y = Transpose(x) }")
    batch, log = walked(entangled, model, turns=100)
    assert batch.counts["screened"] > batch.counts["tests"] / 3 > 10
    stages = "".join("i" if trial.last_stage is Stage.IMPORT else "T" for trial, _ in log)
    assert "i" * (STEPS_A_TEST - 1) in stages
    assert "i" * STEPS_A_TEST not in stages


def test_a_wrong_value_from_a_step_that_was_only_imported_is_found_and_left_behind(entangled):
    batch, log = walked(entangled, gemm("alpha = 1.0"), turns=120)
    assert any(each.key.startswith("Gemm wrong-value with") for each in batch.suspects)
    tester = Tester(entangled, TvmPath.FAST)
    screened = (t for t, result in log if t.last_stage is Stage.IMPORT and result.is_healthy)
    assert any(tester.test(trial.valid.case) for trial in screened)
    assert not any(map(tester.test, {trial.passing for trial, _ in log} - {None}))


def test_a_walk_from_a_failing_seed_goes_on_only_from_a_cure(entangled):
    model, tester = gemm("alpha = 2.0"), Tester(entangled, TvmPath.FAST)
    _, log = walked(entangled, model, turns=100)
    starts = {trial.passing.digest: trial.passing for trial, _ in log if trial.passing}
    del starts[model.digest]
    assert starts and not any(map(tester.test, starts.values()))


def test_a_recipe_meets_several_sets_of_inputs_and_nan(entangled):
    model = case("(float[2,3] x) => (float[2,3] y) { a = Neg(x) b = Neg(x) y = Add(a, b) }")
    batch, log = walked(entangled, model, 20, Focus.PASSES, ["EliminateCommonSubexpr"])
    tested = [trial.valid.case for trial, result in log if result.cost]
    assert len(tested) == batch.counts["tests"] >= batch.counts["fired EliminateCommonSubexpr"] > 0
    assert all(len(each.input_sets) > 2 for each in tested if each.input_sets[0])
    assert any(np.isnan(data).any() for each in tested for feed in each.feeds for data in feed)


def test_a_recipe_is_not_suspected_of_what_the_plain_build_does_to_unusual_values(entangled):
    model = unary("Floor", x=[0, 0])  # the fast path negates it
    model = model.with_input_sets(*model.input_sets, *unary("Floor", x=[1, 2]).input_sets)
    settings, meter = WorkerSettings(None, (), Limits(), {}), Meter(entangled)
    runner = Runner(Loop(Tester(entangled, TvmPath.FAST), meter, [], settings).search, meter)
    for tested, step, suspects in [
        (model, "", 1),
        (model.with_recipe(recipe(ZERO)), "pipeline", 0),
    ]:
        trial = Trial(entangled.oracle.accept(tested), Origin("seed"), "Floor", step)
        result = runner.run(trial, Random(0), batch := Batch())
        assert (len(result.failures), result.is_healthy, len(batch.suspects)) == (1, True, suspects)
