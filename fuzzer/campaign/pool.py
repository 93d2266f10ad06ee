"""Workers as Ray actors, each with one task at a time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import ray

from fuzzer.campaign.batch import Batch, News
from fuzzer.campaign.seeding import Seed
from fuzzer.campaign.worker import Worker, WorkerSettings
from fuzzer.errors import MutagraphError, first_line
from storage.records import Suspect

CLOSING_SECONDS = 2

# The driver resubmits what is lost, since only it knows what has been committed.
_RemoteWorker = ray.remote(num_cpus=1, max_restarts=0, max_task_retries=0)(Worker)


@dataclass(frozen=True)
class Fuzzing:
    tests: int
    random_seed: str


@dataclass(frozen=True)
class Triaging:
    suspect_id: int
    suspect: Suspect


Task = Fuzzing | Triaging


@dataclass(frozen=True)
class Finished:
    task: Task
    worker: int
    sequence: int
    batch: Batch | None  # None if the worker died
    death: str = ""


@dataclass
class _Slot:
    number: int
    actor: Any
    news_sent: int = 0
    sequence: int = 0
    task: Task | None = None
    result: Any = None


class Pool:
    def __init__(self, size: int, settings: WorkerSettings, seeds: Sequence[Seed]) -> None:
        self._settings, self._seeds = settings, ray.put(seeds)
        self._numbers = count()
        self._slots = [self._new_slot() for _ in range(size)]
        self._warming = [slot.actor.warm_up.remote() for slot in self._slots]

    def is_warm(self, wait_seconds: float) -> bool:
        return not ray.wait(self._warming, num_returns=len(self._warming), timeout=wait_seconds)[1]

    def fast_path_problem(self) -> str | None:
        try:
            return next(filter(None, ray.get(self._warming)), None)
        except ray.exceptions.RayError as error:
            raise MutagraphError(f"a worker did not start: {_cause(error)}") from error

    @property
    def tasks(self) -> list[Task]:
        return [slot.task for slot in self._slots if slot.task]

    @property
    def has_idle_worker(self) -> bool:
        return any(slot.task is None for slot in self._slots)

    def submit(self, task: Task, all_news: Sequence[News]) -> None:
        """`all_news` only ever grows, so a worker is sent just the part that it lacks."""
        slot = next(slot for slot in self._slots if slot.task is None)
        news, slot.news_sent = all_news[slot.news_sent :], len(all_news)
        slot.task, slot.sequence = task, slot.sequence + 1
        if isinstance(task, Fuzzing):
            slot.result = slot.actor.fuzz.remote(news, task.tests, task.random_seed)
        else:
            slot.result = slot.actor.triage.remote(news, task.suspect)

    def collect(self, wait_seconds: float) -> Iterator[Finished]:
        """The tasks that have ended. A worker that died is replaced."""
        busy = {slot.result: slot for slot in self._slots if slot.task}
        for result in ray.wait(list(busy), timeout=wait_seconds)[0] if busy else []:
            slot = busy[result]
            task, slot.task = slot.task, None
            assert task is not None
            try:
                finished = Finished(task, slot.number, slot.sequence, ray.get(result))
            except ray.exceptions.RayError as error:
                finished = Finished(task, slot.number, slot.sequence, None, _cause(error))
                ray.kill(slot.actor)
                self._slots[self._slots.index(slot)] = self._new_slot()
            yield finished

    def close(self) -> None:
        """A busy worker is killed; its children then end by themselves, at once."""
        idle = [slot.actor.close.remote() for slot in self._slots if slot.task is None]
        with suppress(ray.exceptions.RayError):
            ray.get(idle, timeout=CLOSING_SECONDS)
        for slot in self._slots:
            ray.kill(slot.actor)

    def _new_slot(self) -> _Slot:
        return _Slot(next(self._numbers), _RemoteWorker.remote(self._settings, self._seeds))


def _cause(error: Exception) -> str:
    return first_line(getattr(error, "cause", None) or error)
