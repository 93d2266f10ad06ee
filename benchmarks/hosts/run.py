"""Run the roles of `docker/role`, strike them in turn, and see what the campaign has kept."""

import re
import tempfile
import time as clock
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from benchmarks.figures import print_figures
from benchmarks.hosts import marks, network
from benchmarks.hosts.faults import GRACE_SECONDS, faults_of
from benchmarks.hosts.network import Host
from fuzzer import api
from fuzzer.cli.options import Json
from fuzzer.text.times import duration
from storage import progress
from storage.database import Database, UnusableDatabase
from storage.tables import batches

WORKERS = ["worker1", "worker2"]
POLL_SECONDS = 2
RECOVERY_SECONDS = 600
LONGEST_FAULT = 0.4  # of the time between two


def hosts(
    time: Annotated[str, typer.Option(metavar="DURATION")] = "1h",
    every: Annotated[str, typer.Option(metavar="DURATION", help="Between two faults.")] = "3m",
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder for the database and logs.")
    ] = None,
    seed: int = 0,
    json: Json = False,
) -> None:
    """Run a campaign on four hosts, in a network with no way out, with a fault at intervals."""
    interval, rng = duration(every), Random(seed)
    count = round(duration(time) / interval)
    network.enter_own_namespaces()
    with tempfile.TemporaryDirectory() as temporary:
        (folder := keep or Path(temporary, "hosts")).mkdir(parents=True)
        watch = _Watch(folder.resolve() / "mutagraph.db")
        by_role = _start(watch.db, seed)
        choices = [(role, *fault) for role in by_role for fault in faults_of(role).items()]
        watch.until_all_work()
        for role, name, fault in islice(cycle(rng.sample(choices, len(choices))), count):
            next_at, host = clock.monotonic() + interval, rng.choice(by_role[role])
            with fault(host):
                watch.wait(seconds := rng.uniform(1, interval * LONGEST_FAULT))
            recovery = watch.until_all_work()
            struck = {"host": host.name, "fault": name, "for_seconds": seconds}
            print_figures(struck | {"seconds_to_recover": recovery}, json)
            watch.wait(next_at - clock.monotonic())
        [driver] = by_role["driver"]
        status = driver.shut_down(GRACE_SECONDS)
        figures = watch.figures(driver.log.read_text()) | {"exit_status": status}
    print_figures({"faults": count, **figures}, json)
    wrong = ["findings_lost", "batches_counted_twice", "tests_miscounted", "exit_status"]
    raise typer.Exit(any(figures[name] for name in wrong))


def _start(db: Path, seed: int) -> dict[str, list[Host]]:
    names = {"head": ["head"], "worker": WORKERS, "driver": ["driver"]}
    arguments = {"driver": ["--db", str(db), "--seed", str(seed)]}
    network.connect([name for its in names.values() for name in its])
    marks.install_in(db.parent)
    environment = network.cluster_environment(db.parent)
    return {
        role: [
            Host(name, [role, *arguments.get(role, [])], environment, db.with_name(f"{name}.log"))
            for name in its
        ]
        for role, its in names.items()
    }


class _Watch:
    """It only reads the database, as a user's dashboard would."""

    def __init__(self, db: Path) -> None:
        self.db = db
        self._most_hits: Counter[int] = Counter()  # by finding
        self._lost: set[int] = set()

    def wait(self, seconds: float) -> None:
        clock.sleep(max(seconds, 0))
        self._compare()

    def until_all_work(self) -> float:
        """The seconds until every worker has handed in a batch that it began afterwards."""
        started, before = clock.monotonic(), self._sequences()
        while (waited := clock.monotonic() - started) < RECOVERY_SECONDS:
            now = self._sequences()
            working = [w for w, n in now.items() if w not in before or n > before[w] + 1]
            if len(working) >= len(WORKERS):
                self._compare()
                return waited
            clock.sleep(POLL_SECONDS)
        raise api.MutagraphError("the campaign has not recovered; --keep saves the logs")

    def figures(self, log: str) -> dict[str, int]:
        self._compare()
        announced = list(map(int, re.findall(r"^[\d:]{8} #(\d+) ", log, re.MULTILINE)))
        # The id of a lost finding would be given to the next.
        reused = {each for each, times in Counter(announced).items() if times > 1}
        with Database(self.db) as database, database.reading() as transaction:
            counters = progress.counts(transaction)
        return {
            "tests": int(counters["tests"]),
            "findings": len(self._most_hits),
            "findings_lost": len(self._lost | reused | (announced - self._most_hits.keys())),
            **marks.batch_figures(counters),
        }

    def _compare(self) -> None:
        hits = Counter({finding.id: finding.hits for finding in api.findings(self.db)})
        self._lost |= (self._most_hits - hits).keys()
        self._most_hits |= hits

    def _sequences(self) -> dict[tuple[int, int], int]:
        with (
            suppress(UnusableDatabase),  # until the driver has made it
            Database(self.db) as database,
            database.reading() as transaction,
        ):
            rows = transaction.execute(batches.select())
            return {(row.run_id, row.worker): row.last_sequence for row in rows}
        return {}
