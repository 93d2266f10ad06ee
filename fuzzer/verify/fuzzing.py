"""Fuzz what reaches a change, with a campaign's loops in this process."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from fuzzer.campaign.messages import Batch, Seed, WorkerSettings
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.campaign.worker.loops import Loops
from fuzzer.campaign.worker.meter import Meter
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.judge.failure import Failure
from fuzzer.judge.tester import Tester
from fuzzer.verify.aim import Aim
from fuzzer.verify.breakages import Breakages
from fuzzer.vocabulary import Focus
from storage.records import Origin


class Fuzzed(NamedTuple):
    tests: int
    own_errors: int  # each may have cost a breakage


class _BreakageFilter(FailureFilter):
    def __init__(self, engines: Engines, breakages: Breakages) -> None:
        super().__init__(Tester(engines, TvmPath.FAST))
        self._breakages = breakages

    def filter(self, failures: list[Failure], origin: Origin, batch: Batch) -> bool:
        return self._breakages.consider(failures)


def fuzz_change(
    aim: Aim,
    seeds: Sequence[Seed],
    engines: Engines,
    breakages: Breakages,
    seconds: float,
    rng: Random,
    observer: Observer,
) -> Fuzzed:
    settings = WorkerSettings(
        python=None,
        operators=aim.operators,
        limits=engines.tvm.limits,
        environment={},
        ablation=Ablation(),
        focus=aim.focus or [*Focus],
        grows=not aim.operators,
        steps=aim.steps,
    )
    plain = [seed for seed in seeds if not seed.case.recipe]
    loops = Loops(_BreakageFilter(engines, breakages), Meter(engines), plain, settings)
    started, tests, own_errors = time.monotonic(), 0, 0
    while (spent := time.monotonic() - started) < seconds:
        if breakages.are_enough or observer.has_seen_enough():
            break
        observer.step(f"Fuzzing, {tests:,} tests", int(spent), int(seconds))
        loops.attempt(rng, batch := Batch())
        tests += int(batch.counts["tests"])
        for coverage in batch.coverage:
            if coverage.mutant:
                loops.receive(coverage.mutant)
        for error in batch.own_errors:
            own_errors += 1
            observer.note(f"a bug in Mutagraph; please report it:\n{error.detail}")
    return Fuzzed(tests, own_errors)
