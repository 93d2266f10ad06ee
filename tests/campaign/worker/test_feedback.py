import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from fuzzer.campaign.messages import Seed, WorkerSettings
from fuzzer.campaign.worker.actor import Worker
from fuzzer.campaign.worker.corpus import Corpus
from fuzzer.campaign.worker.feedback import Yields
from fuzzer.execute.limits import Limits
from tests.support import unary


def test_what_finds_something_is_favoured_and_what_keeps_failing_is_not_banned():
    yields = Yields()
    for _ in range(300):
        yields.note(["finds"], is_new=True, is_repeat=False)
        yields.note(["dull"], is_new=False, is_repeat=False)
        yields.note(["known"], is_new=False, is_repeat=True)
        yields.note(["slow"], is_new=False, is_repeat=False, cost=10)
    finds, untried, dull, known = map(yields.favour, ["finds", "untried", "dull", "known"])
    assert yields.favour("slow") == pytest.approx(dull / 10)
    assert finds > untried > dull > known > 0


def test_an_operator_gets_no_more_time_for_having_more_seeds(engines):
    seeds = [Seed.of("cos", unary("Cos")), *[Seed.of("sin", unary("Sin"))] * 20]
    corpus, rng = Corpus(seeds, (), engines.oracle), Random(0)
    picked = Counter(corpus.pick(rng).operator for _ in range(200))
    assert picked["Cos"] == pytest.approx(100, abs=20)


@pytest.mark.slow
@pytest.mark.cold  # a warm parent holds the kernels of earlier tests
def test_a_worker_repeats_itself_exactly_and_keeps_what_reaches_further():
    def batch():
        settings = WorkerSettings(sys.executable, (), Limits(), {})
        with closing(Worker(settings, [Seed.of("elu", unary("Elu"))])) as worker:
            done = worker.fuzz([], 40, "seed")
        done.counts = {k: v for k, v in done.counts.items() if not k.startswith("cpu ")}
        return done

    first = batch()
    assert first == batch()
    assert (first.counts["tests"], first.own_errors) == (40, [])
    assert any(coverage.mutant for coverage in first.coverage)
