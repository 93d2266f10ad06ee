"""How far a campaign scales, with workers and in its driver."""

import os
import pickle
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import typer

from benchmarks.figures import print_figures
from fuzzer import api
from fuzzer.campaign.messages import Batch, Broadcast
from fuzzer.campaign.observer import Observer, Pulse
from fuzzer.campaign.run import run_campaign
from fuzzer.cli.options import Json
from fuzzer.text.times import duration
from fuzzer.vocabulary import Activity
from storage.records import Suspect

REPLAYERS = 8
TESTS_A_BATCH = 200  # as in a large pool
RECORDING = "MUTAGRAPH_RECORDING"

From = Annotated[
    Path, typer.Option("--from", metavar="FILE", help="A campaign's database, which is copied.")
]


def scale(
    source: From,
    time: Annotated[str, typer.Option(metavar="DURATION", help="For each of two runs.")] = "2m",
    seed: int = 0,
    json: Json = False,
) -> None:
    """Resume a campaign on one worker and on two, and replay its batches into the driver."""
    with tempfile.TemporaryDirectory() as folder:
        runs = {workers: _Recorder(duration(time)) for workers in (1, 2)}
        for workers, recorder in runs.items():
            api.backup(db := Path(folder, str(workers)), source)
            api.fuzz(api.Plan(workers=workers, random_seed=seed), db, recorder)
        one, two = (recorder.tests for recorder in runs.values())
        print_figures({"tests_on_one": one, "tests_on_two": two, "ratio": two / max(one, 1)}, json)

        recording, replayed = Path(folder, "batches"), _Recorder(duration(time) / 4, keeps=False)
        recording.write_bytes(pickle.dumps(runs[2].batches))
        with patch.dict(os.environ, {RECORDING: str(recording)}):
            run_campaign(api.Plan(workers=REPLAYERS), db, replayed, worker=Replayer)
    figures = {
        "tests_a_driver_cpu_second": replayed.tests / replayed.driver_seconds,
        "cores_that_one_driver_feeds": round(replayed.worker_seconds / replayed.driver_seconds),
    }
    print_figures(figures, json)


@dataclass
class _Recorder(Observer):
    seconds: float
    keeps: bool = True
    batches: list[Batch] = field(default_factory=list)
    tests: int = 0
    worker_seconds: float = 0
    driver_seconds: float = 0
    started_at: float | None = None
    is_over: bool = False

    def has_seen_enough(self) -> bool:
        return self.is_over

    def committed(self, batch: Batch) -> None:
        if not self.is_over:
            del batch.counts[f"cpu {Activity.DRIVER}"], batch.counts[f"cpu {Activity.OTHER}"]
            self.worker_seconds += sum(batch.counts[f"cpu {each}"] for each in Activity)
            self.batches += [batch] * self.keeps

    def pulse(self, pulse: Pulse) -> None:
        self.started_at = self.started_at or time.process_time()
        if not self.is_over:
            self.tests, self.driver_seconds = pulse.tests, time.process_time() - self.started_at
            self.is_over = pulse.seconds >= self.seconds


class Replayer:
    """A worker that answers at once, with batches that real ones made."""

    def __init__(self, *_: object) -> None:
        recorded: list[Batch] = pickle.loads(Path(os.environ[RECORDING]).read_bytes())
        self._fuzzed = cycle([batch for batch in recorded if batch.counts["tests"]])
        self._triaged = cycle(
            [batch for batch in recorded if not batch.counts["tests"]] or [Batch()]
        )

    def warm_up(self) -> None:
        pass

    def fuzz(self, _broadcasts: Sequence[Broadcast], _tests: int, _random_seed: str) -> Batch:
        batch = Batch()
        while batch.counts["tests"] < TESTS_A_BATCH:
            batch.add_batch(next(self._fuzzed))
        return batch

    def triage(self, _broadcasts: Sequence[Broadcast], _waiting: Suspect) -> Batch:
        return next(self._triaged)

    def close(self) -> None:
        pass
