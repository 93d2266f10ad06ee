"""What a campaign finds over time, and what it finds with one of its mechanisms taken out."""

import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import scoring
from benchmarks.figures import print_figures
from benchmarks.in_process import without_ray
from benchmarks.processes import WORK
from benchmarks.scoring import Scorer
from benchmarks.switches import SWITCHES
from fuzzer import api
from fuzzer.campaign.messages import Batch
from fuzzer.cli.options import Json, Python, names
from fuzzer.errors import UsageError
from fuzzer.text.times import duration
from fuzzer.vocabulary import Activity, Focus


def reach(
    time: Annotated[str, typer.Option(metavar="DURATION", help="Of CPU time.")] = "20m",
    variants: Annotated[
        str, typer.Option(metavar="A,B", help=f"Of {', '.join(SWITCHES)}.")
    ] = "full",
    focus: Annotated[list[str] | None, typer.Option(metavar="A,B", help="Default: all.")] = None,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Resume copies of this database."),
    ] = None,
    scorer: Scorer = None,
    samples: Annotated[int, typer.Option(min=1, help="Of each campaign.")] = 5,
    seed: Annotated[list[int] | None, typer.Option(help="Repeatable.")] = None,
    python: Python = None,
    json: Json = False,
) -> None:
    """Run campaigns of one worker one after another, and print their findings over CPU time."""
    chosen, interval = names([variants]), duration(time) / samples
    if unknown := set(chosen) - SWITCHES.keys():
        raise UsageError(f"no variant {unknown.pop()!r}; there are {', '.join(SWITCHES)}")
    for each, variant in product(seed or [0], chosen):
        plan = api.Plan(random_seed=each, python=python, focus=names(focus or []) or tuple(Focus))
        with tempfile.TemporaryDirectory() as folder, without_ray(), SWITCHES[variant]():
            db = Path(folder, "db")
            if source:
                api.backup(db, source)
            label = {"variant": variant, "seed": each}
            api.fuzz(plan, db, _Sampler(label, db, interval, samples, scorer, json))


@dataclass
class _Sampler(api.Observer):
    """It goes by the CPU time of the work, so that start-up favours no variant."""

    label: dict[str, object]
    db: Path
    interval: float
    samples: int
    scorer: list[Path] | None
    json: bool
    taken: int = 0
    spent: Counter[Activity] = field(default_factory=Counter)

    def has_seen_enough(self) -> bool:
        return self.taken >= self.samples

    def committed(self, batch: Batch) -> None:
        self.spent.update({each: batch.counts[f"cpu {each}"] for each in WORK})
        while self.taken < min(self.spent.total() // self.interval, self.samples):
            self.taken += 1
            self._sample()

    def _sample(self) -> None:
        status = api.status(self.db)
        assert status.reach is not None
        triage = self.spent[Activity.TRIAGE] + self.spent[Activity.MATCHING]
        figures = {
            "cpu_seconds": float(self.spent.total()),
            "tests": status.tests,
            "bugs": status.bugs,
            "wrong_results": status.wrong_results,
            "waiting": status.waiting,
            "triage_percent": 100 * triage / self.spent.total(),
            "statements_percent": 100 * status.reach.statement_share,
            "causes": scoring.causes(self.db, self.scorer),
        }
        print_figures(self.label | figures, self.json)
