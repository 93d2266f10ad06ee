from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.corpus import Parent, Pick
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.runner import TestRunner, Trial
from fuzzer.campaign.worker.seen import Seen
from fuzzer.campaign.worker.sweep import Sweep
from fuzzer.campaign.worker.walk import STEPS_A_TEST, Walker
from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.tester import Tester
from fuzzer.mutate.stack import Mutation
from storage.records import Origin
from tests.support import case, gemm, unary


def walker_on(engines, operator):
    runner = TestRunner(FailureFilter(Tester(engines, TvmPath.FAST)), Meter(engines), Ablation())
    mutation = Mutation(engines.oracle, [operator])
    return Walker(runner, mutation, Sweep(runner.reached.names), Seen())


def pick_of(model, engines, passes):
    operator, origin = model.operators[0], Origin("seed", seed_passes=passes)
    return Pick(operator, Parent(model, origin, (operator,)), engines.oracle.accept(model))


def walked(engines, model, passes, walks):
    """The batch, and after each step whether the walk took itself for healthy, and its cases."""
    walker, pick = walker_on(engines, model.operators[0]), pick_of(model, engines, passes)
    batch, states, rng = Batch(), [], Random(0)
    for _ in range(walks):
        walk = walker.set_out(pick, rng)
        while not walk.has_ended:
            walker.advance(walk, rng, batch)
            assert walk.untested < STEPS_A_TEST
            states.append((walk.is_healthy, walk.tested.valid.case, walk.at.valid.case))
        assert walk.at is walk.tested
    return batch, states


def test_one_test_covers_several_steps(entangled):
    model = case("(float[2,3,4] x) => (float[4,3,2] y) { y = Transpose(x) }")
    batch, _ = walked(entangled, model, passes=True, walks=12)
    assert batch.counts["screened"] > batch.counts["tests"] / 3 > 10


def test_a_wrong_value_from_a_step_that_was_only_imported_is_found_and_left_behind(entangled):
    batch, states = walked(entangled, gemm("alpha = 1.0"), passes=True, walks=12)
    assert any(each.key.startswith("Gemm wrong-value bug") for each in batch.suspects)
    tester = Tester(entangled, TvmPath.FAST)
    assert any(tester.test(at) for _, _, at in states)
    assert not any(tester.test(tested) for _, tested, _ in states)


def test_a_walk_from_a_failing_seed_stays_there_until_it_has_a_cure(entangled):
    model, tester = gemm("alpha = 2.0"), Tester(entangled, TvmPath.FAST)
    _, states = walked(entangled, model, passes=False, walks=12)
    assert {at.digest for is_healthy, _, at in states if not is_healthy} == {model.digest}
    cured = [tested for is_healthy, tested, _ in states if is_healthy]
    assert cured and not any(map(tester.test, cured))


def test_an_operator_whose_odd_values_are_excused_gets_fewer_of_them(entangled):
    runner, model = walker_on(entangled, "Relu").runner, unary("Relu", x=[float("nan"), 1])
    pick, shares = pick_of(model, entangled, passes=True), []
    for _ in range(5):
        shares.append(runner.share_of_odd_values(model))
        runner.test(Trial(pick, pick.valid), Random(0), Batch())
    assert shares == [1, 1 / 2, 1 / 3, 1 / 4, 1 / 4]
    assert runner.share_of_odd_values(unary("Neg")) == 1
