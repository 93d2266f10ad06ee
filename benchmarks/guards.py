"""What do the guards cost the fast path, and what do they change?"""

import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.figures import Figure, print_listed
from benchmarks.in_process import next_mutants
from benchmarks.speed import Tally, validated
from fuzzer.campaign.plan import Plan
from fuzzer.campaign.seeding.gathering import builtin_seeds
from fuzzer.checks.tester import Tester
from fuzzer.cli.live import watching
from fuzzer.cli.options import Json
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.patching.linked_copy import package_of, python_with_sources

# This TVM keeps its own way to LLVM, so no module meets the guards.
CHANGED_FILE = "relax/frontend/onnx/__init__.py"
NO_GUARDS = """
import tvm

def _register(name, *others, healthy=tvm.register_global_func, **options):
    return None if name == "target.build.llvm" else healthy(name, *others, **options)

tvm.register_global_func = _register
"""


def guards(
    mutants: Annotated[int, typer.Option(min=0, help="How many; 0 runs the seeds.")] = 1000,
    seed: int = 0,
    json: Json = False,
) -> None:
    """Run the same cases on the fast path with guards and without, and print the ratio."""
    with watching() as observer, tempfile.TemporaryDirectory() as folder:
        if mutants:
            cases = next_mutants(mutants, Plan(random_seed=seed), Path(folder, "db"))
        else:
            cases = [each.case for each in builtin_seeds(observer)]
        drawn, guarded, plain = validated(cases, None), Tally(0, []), Tally(0, [])
        with Engines() as one, Engines(python_without_guards(Path(folder, "tvm"))) as other:
            assert not (one.tvm.fast_path_problem or other.tvm.fast_path_problem)
            # They take turns, so that load on the machine falls on both alike.
            for done, valid in enumerate(drawn):
                observer.step("Measuring", done, len(drawn))
                for engines, tally in ((one, guarded), (other, plain)):
                    before = engines.tvm.sandbox.cpu_seconds
                    failures = Tester(engines, TvmPath.FAST).failures(valid)
                    tally.cpu_seconds += engines.tvm.sandbox.cpu_seconds - before
                    tally.outcomes.append(failures[0].symptom if failures else "agrees")
    changes = tuple(
        f"{' '.join([*valid.case.operators, *valid.case.recipe.actions])}: {now}, was {before}"
        for valid, now, before in zip(drawn, guarded.outcomes, plain.outcomes, strict=True)
        if now != before
    )
    cost = guarded.cpu_seconds / plain.cpu_seconds - 1
    figures = [
        Figure("cost", cost, f"{cost:.1%} on {1000 * plain.cpu_seconds / len(drawn):.1f} CPU-ms"),
        Figure("other outcomes", len(changes), f"{len(changes)} of {len(drawn)}", changes),
    ]
    print_listed(figures, json)


def python_without_guards(folder: Path) -> Path:
    tvm = package_of(sys.executable)
    source = (tvm / CHANGED_FILE).read_text(encoding="utf-8") + NO_GUARDS
    return python_with_sources(sys.executable, tvm, {CHANGED_FILE: source}, folder)
