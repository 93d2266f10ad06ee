import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import onnx
import pytest

from fuzzer.campaign.driver.reach import reachable
from fuzzer.campaign.messages import Seed, WorkerSettings
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.seeding.cutting import cut, needs_cutting
from fuzzer.campaign.seeding.gathering import builtin_seeds
from fuzzer.campaign.worker.actor import Worker
from fuzzer.campaign.worker.corpus import Corpus
from fuzzer.campaign.worker.feedback import Yields
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.limits import Limits
from fuzzer.graph.files import load_case
from tests.support import case, unary


@pytest.fixture(scope="module")
def covered():
    with Engines(coverage=True) as engines:
        yield engines.tvm


def test_a_branch_is_reported_when_a_test_first_reaches_it(covered):
    def depth_to_space(attributes):
        return case(
            f"(float[1,4,1,1] x) => (float[1,1,2,2] y) {{ y = DepthToSpace<{attributes}>(x) }}"
        )

    def reached(model):
        return {name.split()[0] for name in covered.run_covered(model).features}

    plain, crd = depth_to_space("blocksize = 2"), depth_to_space('blocksize = 2, mode = "CRD"')
    assert reached(plain) == {"branch", "statement"}
    covered.run(crd, TvmPath.FAST)  # as the shrinker would
    assert reached(plain) == set()
    assert reached(crd) == {"branch", "statement"}


def test_probes_leave_an_error_and_its_lines_as_they_are(covered):
    model = case("(float[2] x, int64[1] k) => (float[1] y, int64[1] i) { y, i = TopK(x, k) }")
    probed, stock = covered.run_covered(model), covered.run(model, TvmPath.FRESH)
    raised = stock.frames[-1]
    assert (probed.results.message, probed.results.frames[-1]) == (stock.message, raised)
    assert f"statement {raised.line}" in probed.features


def test_a_large_kernel_counts_as_several_tests(covered):
    cubic = """(float[1,1,4,4] x, float[1,2,2,2] g) => (float[1,1,2,2] y) {
        y = GridSample<mode = "cubic">(x, g) }"""
    assert covered.run_covered(unary("Abs")).cost == 1
    assert covered.run_covered(case(cubic, opset=20)).cost > 3


def test_what_pays_is_favoured_and_a_known_trigger_is_not_banned():
    yields = Yields()
    for _ in range(300):
        yields.note("pays", paid=True, repeated=False)
        yields.note("dull", paid=False, repeated=False)
        yields.note("known", paid=False, repeated=True)
        yields.note("slow", paid=False, repeated=False, cost=10)
    pays, untried, dull, known = map(yields.favour, ["pays", "untried", "dull", "known"])
    assert yields.favour("slow") == pytest.approx(dull / 10)
    assert pays > untried > dull > known > 0


def test_an_operator_gets_no_more_time_for_having_more_seeds(engines):
    seeds = [Seed.of("cos", unary("Cos")), *[Seed.of("sin", unary("Sin"))] * 20]
    corpus, rng = Corpus(seeds, (), engines.oracle), Random(0)
    picked = Counter(corpus.pick(rng).operator for _ in range(200))
    assert picked["Cos"] == pytest.approx(100, abs=20)


def test_there_is_a_seed_for_every_operator_that_both_engines_have(engines):
    held = {name for seed in builtin_seeds(Observer()) for name in seed.case.operators}
    assert {version.partition("-")[0] for version in reachable(engines).versions} <= held


def test_a_real_model_is_cut_into_small_distinct_seeds(engines):
    model = load_case(Path(onnx.__file__).parent / "backend/test/data/light/light_shufflenet.onnx")
    parts = list(cut(model, engines.oracle, lambda *_: None))
    assert needs_cutting(model)
    assert not any(map(needs_cutting, parts))
    assert len({part.graph_digest for part in parts}) == len(parts) < len(model.nodes) / 4
    held = {operator for part in parts for operator in part.operators}
    assert held >= {"Conv", "BatchNormalization", "Transpose", "AveragePool", "Gemm", "Concat"}


def test_a_worker_repeats_itself_exactly_and_keeps_what_reaches_further():
    def batch():
        settings = WorkerSettings(sys.executable, (), Limits(), {}, Ablation())
        with closing(Worker(settings, [Seed.of("elu", unary("Elu"))])) as worker:
            done = worker.fuzz([], 40, "seed")
        done.counts = {k: v for k, v in done.counts.items() if not k.startswith("cpu ")}
        return done

    first = batch()
    assert first == batch()
    assert (first.counts["tests"], first.own_errors) == (40, [])
    assert any(coverage.mutant for coverage in first.coverage)
