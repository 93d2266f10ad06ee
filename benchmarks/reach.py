"""What a campaign finds over time, beside baselines that lack feedback or mutation."""

import os
import tempfile
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import scoring
from benchmarks.processes import work_seconds
from benchmarks.scoring import Scorer
from fuzzer import api
from fuzzer.campaign.messages import Batch
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import Ablation, Plan, Signal
from fuzzer.cli.options import Json, Python, names
from fuzzer.cli.terminal import out, print_json
from fuzzer.errors import UsageError
from fuzzer.text.times import clock, duration
from fuzzer.vocabulary import Focus, word

SAMPLES = 5
VARIANTS = {
    "full": Ablation(),
    "no-feedback": Ablation(signals=()),
    "unmutated": Ablation(signals=(), mutates=False),
    **{f"no-{left}": Ablation(tuple(s for s in Signal if s is not left)) for left in Signal},
}


def reach(
    time: Annotated[
        str, typer.Option(metavar="DURATION", help="Of CPU time, for each worker.")
    ] = "20m",
    variants: Annotated[
        str, typer.Option(metavar="A,B", help=f"Of {', '.join(VARIANTS)}.")
    ] = "full,no-feedback,unmutated",
    focus: Annotated[
        str, typer.Option(metavar="A,B", help=f"A campaign for each, of {', '.join(Focus)}, all.")
    ] = Focus.IMPORTER.value,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Resume copies of this database."),
    ] = None,
    scorer: Scorer = None,
    workers: int | None = None,
    seed: int = 0,
    python: Python = None,
    json: Json = False,
) -> None:
    """Run campaigns one after another, and print their findings and coverage over CPU time."""
    chosen, seconds = names([variants]), duration(time)
    if unknown := set(chosen) - VARIANTS.keys():
        raise UsageError(f"no variant {unknown.pop()!r}; there are {', '.join(VARIANTS)}")
    workers = workers or len(os.sched_getaffinity(0))
    foci = {each: [*Focus] if each == "all" else [word(Focus, each)] for each in names([focus])}
    base = Plan(workers=workers, random_seed=seed, python=python)
    for (label, parts), name in product(foci.items(), chosen):
        if not VARIANTS[name].mutates and parts != [Focus.IMPORTER]:
            continue  # a recipe is a mutation
        plan = replace(base, focus=parts, study=VARIANTS[name])
        with tempfile.TemporaryDirectory() as folder:
            db = Path(folder, "db")
            if source:
                api.backup(db, source)
            sampler = _Sampler(label, name, db, seconds * workers / SAMPLES, scorer, json)
            api.fuzz(plan, db, sampler)
            if not sampler.has_seen_enough():  # it ran out of seeds
                sampler.sample(sampler.cpu_seconds)


@dataclass
class _Sampler(Observer):
    """It goes by the CPU time of the work, so that load on the machine favours no variant."""

    focus: str
    variant: str
    db: Path
    interval: float
    scorer: list[Path] | None
    json: bool
    taken: int = 0
    cpu_seconds: float = 0

    def has_seen_enough(self) -> bool:
        return self.taken >= SAMPLES

    def committed(self, batch: Batch) -> None:
        self.cpu_seconds += work_seconds(batch)
        while self.taken < min(self.cpu_seconds // self.interval, SAMPLES):
            self.taken += 1
            self.sample(self.cpu_seconds)

    def sample(self, seconds: float) -> None:
        status, causes = api.status(self.db), scoring.causes(self.db, self.scorer)
        assert status.reach is not None
        statements, versions = status.reach.statement_share, status.reach.version_share
        if self.json:
            counts = {
                "tests": status.tests,
                "bugs": status.bugs,
                "wrong_results": status.wrong_results,
            }
            shares = {"statements": statements, "versions": versions, "causes": causes}
            campaign = {"focus": self.focus, "variant": self.variant}
            print_json({**campaign, "cpu_seconds": seconds, **counts, **shares})
        else:
            out.print(
                f"{self.focus:9} {self.variant:11} {clock(seconds):>6} {status.tests:7,} tests "
                f"{status.bugs:4} bugs ({status.wrong_results} silent), "
                f"statements {statements:.1%}, versions {versions:.1%}"
                + (f", {causes}" if causes else "")
            )
