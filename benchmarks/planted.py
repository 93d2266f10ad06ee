"""Plant faults at random places in TVM, and see whether triage names those places."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.figures import Figure, share
from benchmarks.slips import Slip, slips_in
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import BUILTIN
from fuzzer.campaign.seeding.gathering import gather
from fuzzer.checks.tester import Tester
from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.traces import Line
from fuzzer.graph.case import Case
from fuzzer.models.check import judge_case
from fuzzer.patching.applying import Sources
from fuzzer.patching.linked_copy import package_of, python_with_sources
from fuzzer.triage.job import minimise
from fuzzer.triage.places.source import Function, functions_around, place_of_line
from fuzzer.vocabulary import Pipeline, Verdict
from storage.records import Place

AREAS = ("/relax/frontend/onnx/", "/legalize_ops/", "/topi/")
SEEDS_TRACED = 600
ROUNDS = 5  # each tries one more slip in every function, since most slips change no result


@dataclass(frozen=True)
class Fault:
    function: Function
    slip: Slip
    seed: Case  # which passes without it, and runs its line
    reached: frozenset[Function]  # by that seed

    @property
    def place(self) -> Place:
        return place_of_line(Line(self.function.file, self.slip.line), "")

    def disturbs(self, other: "Fault") -> bool:
        return self.function in other.reached or other.function in self.reached


def planted_figures(
    count: int, engines: Engines, rng: Random, observer: Observer
) -> Iterator[Figure]:
    """A third of the faults lie in each area. Each is in a function of its own."""
    seeds = [seed.case for seed in gather([BUILTIN], [], engines.oracle, observer)]
    observer.step("Tracing seeds")
    possible = possible_faults(rng.sample(seeds, min(SEEDS_TRACED, len(seeds))), engines)
    found: dict[Function, tuple[Fault, Place]] = {}
    for number, area in enumerate(AREAS, 1):
        goal = count * number // len(AREAS)
        functions = [function for function in possible if area in function.file]
        for _ in range(ROUNDS):
            drawn = [rng.choice(possible[f]) for f in rng.sample(functions, len(functions))]
            for batch in _batches([fault for fault in drawn if fault.function not in found]):
                observer.step("Planting faults", len(found), count)
                for fault, place in _placed(batch, goal - len(found), engines.tvm.python):
                    found[fault.function] = fault, place
    results, count = list(found.values()), len(found)
    wrong = [(fault, place) for fault, place in results if not _names(fault, place.function)]
    yield share("planted faults with the right function", count, [*map(_miss, wrong)])
    unlisted = [(f, p) for f, p in wrong if not any(_names(f, each) for each in p.candidates)]
    yield share("with it among the candidates", count, [*map(_miss, unlisted)])
    elsewhere = [(fault, place) for fault, place in results if fault.place.layer != place.layer]
    yield share("with the right layer", count, [*map(_miss, elsewhere)])


def possible_faults(seeds: Sequence[Case], engines: Engines) -> dict[Function, list[Fault]]:
    """Each slip on a line that a passing seed runs."""
    tester, faults = Tester(engines, TvmPath.FAST), defaultdict(list)
    for seed in seeds:
        if tester.test(seed) != [] or (trace := engines.tvm.trace(seed)) is None:
            continue
        owners = {line: f for line in sorted(trace.lines) for f in functions_around(line)[:1]}
        reached = frozenset(owners.values())
        for line, function in owners.items():
            for slip in slips_in(line.file).get(line.number, ()):
                faults[function].append(Fault(function, slip, seed, reached))
    return faults


def _batches(faults: list[Fault]) -> list[list[Fault]]:
    """Starting a TVM takes seconds, so faults that cannot meet share one."""
    batches: list[list[Fault]] = []
    for fault in faults:
        batch = next((each for each in batches if not any(map(fault.disturbs, each))), None)
        if batch is None:
            batches.append(batch := [])
        batch.append(fault)
    return batches


def _placed(faults: list[Fault], wanted: int, python: str) -> Iterator[tuple[Fault, Place]]:
    """The first that turn their seeds into bugs."""
    if not (faults and wanted):
        return
    tvm = package_of(python)
    sources: Sources = {}
    for fault in faults:
        file = Path(fault.function.file)
        path = str(file.relative_to(tvm))
        sources[path] = fault.slip.made_in(sources.get(path) or file.read_text(encoding="utf-8"))
    with (
        suppress(MutagraphError),  # a slip can keep TVM from starting
        tempfile.TemporaryDirectory() as folder,
        Engines(python_with_sources(python, tvm, sources, Path(folder))) as engines,
    ):
        for fault in faults:
            judged = judge_case(fault.seed, engines, Pipeline.DEFAULT)
            if judged.diagnosis and judged.verdict is Verdict.BUG:
                yield fault, minimise(judged.diagnosis, fault.seed, engines).cause.place
                if (wanted := wanted - 1) == 0:
                    return


def _names(fault: Fault, function: str | None) -> bool:
    return f"{function}.".startswith(f"{fault.function.name}.")


def _miss(result: tuple[Fault, Place]) -> str:
    fault, place = result
    planted = f"{fault.slip.text} in {fault.function.name}, line {fault.slip.line}"
    return f"{planted}: put down to {place.function}. {place.why}"
