"""A `mutagraph` whose workers mark each batch, so that the database shows one counted twice."""

import shlex
import sys
import uuid
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from fuzzer.campaign import run
from fuzzer.campaign.messages import Batch, Broadcast
from fuzzer.campaign.worker.actor import Worker
from fuzzer.cli import main as command_line
from storage.records import Suspect

MARK = "batch "


class MarkingWorker(Worker):
    def fuzz(self, broadcasts: Sequence[Broadcast], tests: int, random_seed: str) -> Batch:
        return _marked(super().fuzz(broadcasts, tests, random_seed))

    def triage(self, broadcasts: Sequence[Broadcast], waiting: Suspect) -> Batch:
        return _marked(super().triage(broadcasts, waiting))


def _marked(batch: Batch) -> Batch:
    batch.counts[f"{MARK}{uuid.uuid4()} {batch.counts['tests']:.0f}"] = 1
    return batch


def batch_figures(counters: Mapping[str, float]) -> dict[str, int]:
    marks = {name: times for name, times in counters.items() if name.startswith(MARK)}
    tests = sum(int(name.rpartition(" ")[2]) for name in marks)
    return {
        "batches": len(marks),
        "batches_counted_twice": sum(times > 1 for times in marks.values()),
        "tests_miscounted": abs(int(counters.get("tests", 0)) - tests),
    }


def install_in(folder: Path) -> None:
    python = shlex.join([sys.executable, "-Pc", f"from {__name__} import main; main()"])
    (command := folder / "mutagraph").write_text(f'#!/bin/sh\nexec {python} "$@"\n')
    command.chmod(0o755)


def main() -> None:
    run.run_campaign = partial(run.run_campaign, worker=MarkingWorker)
    command_line.main()
