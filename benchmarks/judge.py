"""Spoil TVM's right results, and count how often the judge calls that a bug."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Annotated

import numpy as np
import typer

from benchmarks.figures import Figure, print_listed
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import BUILTIN
from fuzzer.campaign.seeding.gathering import gather
from fuzzer.checks.compare import compare
from fuzzer.checks.tester import Tester
from fuzzer.checks.tolerance import Tolerance
from fuzzer.cli.live import watching
from fuzzer.cli.options import Json, Python
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Valid
from fuzzer.execute.outcome import Fault, Output, Returned
from fuzzer.graph.case import Case
from fuzzer.graph.tensors import Array, cast, is_tensor
from fuzzer.mutate.stack import Mutation
from fuzzer.operators.dtypes import as_real
from fuzzer.verdicts.diagnose import diagnose
from fuzzer.vocabulary import Verdict

# A spoiling that changes a result by less, such as negating zeros, has planted nothing.
PLAINLY_WRONG = Tolerance(0.1, 0.02)


def _one_cell_off(data: Array) -> Array:
    spoilt = as_real(data).ravel()
    spoilt[-1:] = 1 - spoilt[-1:] if data.dtype == bool else spoilt[-1:] * 1.5 + 2
    return np.where(
        np.arange(data.size) == data.size - 1, cast(spoilt, data.dtype), data.ravel()
    ).reshape(data.shape)


SPOILINGS: dict[str, Callable[[Array], Array]] = {
    "negated": lambda y: ~y if y.dtype == bool else cast(-as_real(y), y.dtype),
    "shifted": lambda y: np.roll(y, 1) if y.ndim else y,
    "one cell off": _one_cell_off,
    "another dtype": lambda y: cast(y, np.dtype("float64" if y.dtype == "float32" else "float32")),
}


@dataclass(frozen=True)
class SpoilingTester(Tester):
    """As if TVM had a fault in this operator, whatever case the judge goes on to try."""

    operator: str = ""
    spoiling: str = ""

    def run(self, case: Case) -> list[Returned] | Fault:
        results = super().run(case)
        if isinstance(results, Fault):
            return results
        return [Returned(list(self._spoilt(case, each.outputs))) for each in results]

    def _spoilt(self, case: Case, outputs: list[Output]) -> Iterator[Output]:
        for value, output in zip(case.graph.outputs, outputs, strict=True):
            is_hit = (node := value.producer()) is not None and node.op_type == self.operator
            with np.errstate(all="ignore"):
                yield (
                    np.asarray(SPOILINGS[self.spoiling](output))
                    if is_hit and is_tensor(output)
                    else output
                )


def judge(
    mutants: Annotated[int, typer.Option(min=0, help="How many, beside the seeds.")] = 1000,
    seeds: Annotated[int | None, typer.Option(min=1, help="Only so many seeds.")] = None,
    seed: int = 0,
    python: Python = None,
    json: Json = False,
) -> None:
    """Test the judge by planting wrong outputs on the seeds and mutants that pass."""
    rng = Random(seed)
    with Engines(python) as engines, watching() as observer:
        tester = Tester(engines, TvmPath.FAST)
        cases = [each.case for each in gather([BUILTIN], [], engines.oracle, observer)]
        accepted = map(
            engines.oracle.accept, rng.sample(cases, min(seeds or len(cases), len(cases)))
        )
        passing = [valid for valid in accepted if valid and not tester.failures(valid)]
        drawn = _mutants(passing, mutants, tester, rng)
        figures = [
            _called_bug("seeds", iter(passing), engines, observer),
            _called_bug("mutants", drawn, engines, observer),
        ]
    print_listed(figures, json)


def _mutants(parents: list[Valid], count: int, tester: Tester, rng: Random) -> Iterator[Valid]:
    """Each with one of the input sets that a campaign would give it."""
    mutation = Mutation(tester.oracle, donor=lambda rng: rng.choice(parents).case)
    while count:
        parent = rng.choice(parents)
        mutant = mutation.step(mutation.start(parent, rng, parent.case.operators[-1]), rng)
        case = mutation.with_more_inputs(mutant.valid, rng).case if mutant else None
        valid = tester.oracle.accept(case and case.with_input_sets(rng.choice(case.input_sets)))
        if valid and not tester.failures(valid):
            count -= 1
            yield valid


def _called_bug(name: str, cases: Iterator[Valid], engines: Engines, observer: Observer) -> Figure:
    planted, operators = 0, set()
    exceptions: dict[str, Counter[str]] = defaultdict(Counter)
    observer.step(f"Spoiling {name}")
    for valid in cases:
        last = valid.case.graph.outputs[0].producer()
        for spoiling in SPOILINGS if last else ():
            tester = SpoilingTester(
                engines, TvmPath.FAST, False, last.op_type if last else "", spoiling
            )
            if (outcome := _outcome(valid, tester)) is not None:
                planted += 1
                operators.add(tester.operator)
                if outcome != Verdict.BUG:
                    exceptions[outcome][f"{tester.operator} {spoiling}"] += 1
    right = planted - sum(its.total() for its in exceptions.values())
    told = (
        f"{right:,} of {planted:,} ({right / max(planted, 1):.1%}), in {len(operators)} operators"
    )
    misses = (f"{its.total()} {why}: {', '.join(its)}" for why, its in sorted(exceptions.items()))
    return Figure(f"wrong outputs on {name} called bug", right / max(planted, 1), told, (*misses,))


def _outcome(valid: Valid, tester: SpoilingTester) -> str | None:
    results = tester.run(valid.case)
    if isinstance(results, Fault):
        return None
    pairs = zip(results[0].outputs, valid.expected[0], strict=True)
    if not any(compare(actual, expected, PLAINLY_WRONG) for actual, expected in pairs):
        return None
    diagnoses = [diagnose(failure, tester) for failure in tester.compare(valid, results)]
    worst = min(diagnoses, key=lambda each: each.verdict.rank, default=None)
    if worst is None or worst.verdict is Verdict.BUG:
        return worst.verdict if worst else Verdict.AGREES
    return f"{worst.verdict}, {worst.topic}"
