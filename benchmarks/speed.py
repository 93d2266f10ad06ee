"""How much faster is the fast path than the stock path, and how often do they agree?"""

from dataclasses import dataclass
from random import Random
from typing import Annotated

import typer

from fuzzer.campaign.corpus import Corpus
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.seeding import builtin_seeds
from fuzzer.cli.live import watching
from fuzzer.cli.options import Json, Python
from fuzzer.cli.terminal import out, print_json, text
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Valid
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.judge.tester import Tester
from fuzzer.mutate.stack import Mutation
from fuzzer.vocabulary import Pipeline

PATHS = (TvmPath.STOCK, TvmPath.FAST)


@dataclass
class Tally:
    cpu_seconds: float
    outcomes: list[str]


def speed(
    mutants: Annotated[int, typer.Option(min=1, help="How many mutants both paths run.")] = 300,
    seed: int = 0,
    python: Python = None,
    json: Json = False,
) -> None:
    """Run the same mutants on both TVM paths, with empty caches, and print the ratio."""
    with watching() as observer:
        drawn = _draw(mutants, Random(seed), python, observer)
        results = {
            p: _measure(drawn, p, python, observer) for p in (Pipeline.DEFAULT, Pipeline.FUSED)
        }
    for pipeline, (stock, fast) in results.items():
        differences = [
            f"{'+'.join(valid.case.operators)}: stock {one}, fast {other}"
            for valid, one, other in zip(drawn, stock.outcomes, fast.outcomes, strict=True)
            if one != other
        ]
        ratio, agreement = stock.cpu_seconds / fast.cpu_seconds, 1 - len(differences) / mutants
        stock_ms, fast_ms = (1000 * tally.cpu_seconds / mutants for tally in (stock, fast))
        if json:
            figures = {
                "ratio": ratio,
                "agreement": agreement,
                "stock_ms": stock_ms,
                "fast_ms": fast_ms,
            }
            print_json({"pipeline": pipeline, **figures, "differences": differences})
            continue
        out.print(
            f"{pipeline}: {ratio:.1f}x (stock {stock_ms:.0f}, fast {fast_ms:.1f} CPU-ms a test), "
            f"same outcome on {agreement:.1%} of {mutants} mutants"
        )
        for difference in differences:
            out.print(text(f"  {difference}"))


def _draw(count: int, rng: Random, python: str | None, observer: Observer) -> list[Valid]:
    """As a campaign draws them: distinct, and from seeds whose operators TVM has."""
    drawn: dict[bytes, Valid] = {}
    with Engines(python) as engines:
        corpus = Corpus(builtin_seeds(observer), (), engines.oracle)
        mutation, tester = (
            Mutation(engines.oracle, donor=corpus.donor),
            Tester(engines, TvmPath.FAST),
        )
        while len(drawn) < count and (pick := corpus.pick(rng)):
            entry, seed = pick.entry, pick.valid
            if any(lacks_operator_or_dtype(f.message or "") for f in tester.failures(seed)):
                corpus.drop(entry)
            elif mutant := mutation.mutate(seed, rng, pick.operator):
                drawn[mutant.valid.case.model] = mutant.valid
                observer.step("Drawing mutants", len(drawn), count)
    return list(drawn.values())


def _measure(
    drawn: list[Valid], pipeline: Pipeline, python: str | None, observer: Observer
) -> list[Tally]:
    """The paths take turns, so that load on the machine falls on both alike."""
    tallies = [Tally(0, []) for _ in PATHS]
    with Engines(python) as engines:
        if problem := engines.tvm.fast_path_problem:
            observer.note(f"the fast path fails on this TVM, so both are stock: {problem}")
        for done, valid in enumerate(drawn):
            observer.step(f"Measuring the {pipeline} pipeline", done, len(drawn))
            on_pipeline = Valid(valid.case.with_pipeline(pipeline), valid.expected)
            for path, tally in zip(PATHS, tallies, strict=True):
                before = engines.cpu_seconds
                failures = Tester(engines, path).failures(on_pipeline)
                tally.cpu_seconds += engines.cpu_seconds - before
                tally.outcomes.append(failures[0].symptom if failures else "agrees")
    return tallies
