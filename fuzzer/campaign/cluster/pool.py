"""Workers as Ray actors: one for each CPU of each usable node, with one task at a time."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import ray

from fuzzer.campaign.cluster.nodes import Node, Nodes, cause_of
from fuzzer.campaign.messages import Broadcast, Finished, Fuzzing, Seed, Task, WorkerSettings

FOLLOW_SECONDS = 0.2
STRAGGLER_SECONDS = 20
SLOW_START_SECONDS = 90
CLOSING_SECONDS = 2
MAX_FAILED_STARTS_IN_A_ROW = 3  # on a node, beyond one for each of its CPUs
# A worker is given up after this many times the CPU limit of one call.
PATIENCE_FOR_TRIAGE, PATIENCE_FOR_BATCH, PATIENCE_A_TEST = 120, 20, 0.5


@dataclass(eq=False)
class _Slot:
    number: int
    node: Node
    actor: Any
    result: Any  # of its warm-up or its task; None while it is idle
    is_warm: bool = False
    task: Task | None = None
    deadline: float = float("inf")
    broadcasts_sent: int = 0
    sequence: int = 0


class Pool:
    def __init__(
        self,
        nodes: Nodes,
        most: int | None,
        settings: WorkerSettings,
        seeds: Sequence[Seed],
        note: Callable[[str], None],
        worker: type,
    ) -> None:
        self._nodes, self._most, self._settings, self._note = nodes, most, settings, note
        self._seeds = ray.put(seeds)
        # The driver hands out again what is lost, since only it knows what has been committed.
        self._actor = ray.remote(num_cpus=1, max_restarts=0, max_task_retries=0)(worker)
        self._numbers = count()
        self._slots: list[_Slot] = []
        self._followed_at = 0.0
        self._failed_starts: Counter[Node] = Counter()
        self._has_warned = False

    @property
    def size(self) -> int:
        return sum(slot.is_warm for slot in self._slots)

    @property
    def idle_workers(self) -> int:
        return sum(slot.result is None for slot in self._slots)

    @property
    def tasks(self) -> list[Task]:
        return [slot.task for slot in self._slots if slot.task]

    def warm_up(self, is_stopped: Callable[[], bool]) -> None:
        """Wait for one worker, and a little longer for those that are on their way."""
        deadline, overdue = float("inf"), time.monotonic() + SLOW_START_SECONDS
        while not is_stopped() and time.monotonic() < deadline:
            self.follow_nodes()
            self.collect(FOLLOW_SECONDS)
            if self.size == len(self._slots) > 0 and not self._nodes.are_being_inspected:
                return
            if self.size:
                deadline = min(deadline, time.monotonic() + STRAGGLER_SECONDS)
            elif time.monotonic() > overdue:
                overdue = float("inf")
                self._note(
                    "still waiting for a worker: other jobs may hold the CPUs, "
                    "or the nodes may be unable to reach this machine"
                )

    def follow_nodes(self) -> None:
        if time.monotonic() - self._followed_at < FOLLOW_SECONDS:
            return
        self._followed_at, usable = time.monotonic(), self._nodes.usable()
        # A busy worker on a lost node is dropped when its task fails.
        for slot in [s for s in self._slots if s.task is None and s.node not in usable]:
            self._drop(slot)
        taken = Counter(slot.node for slot in self._slots)
        free = sorted(
            (n, i) for i, node in enumerate(usable) for n in range(taken[node], node.cpus)
        )
        room = None if self._most is None else max(self._most - len(self._slots), 0)
        for _, index in free[:room]:
            self._add(usable[index])

    def submit(self, task: Task, all_broadcasts: Sequence[Broadcast]) -> None:
        """`all_broadcasts` only ever grows, so a worker is sent just the part that it lacks."""
        slot = next(slot for slot in self._slots if slot.result is None)
        broadcasts, slot.broadcasts_sent = (
            all_broadcasts[slot.broadcasts_sent :],
            len(all_broadcasts),
        )
        slot.task, slot.sequence = task, slot.sequence + 1
        if isinstance(task, Fuzzing):
            slot.result = slot.actor.fuzz.remote(broadcasts, task.tests, task.random_seed)
            patience = PATIENCE_FOR_BATCH + PATIENCE_A_TEST * task.tests
        else:
            slot.result = slot.actor.triage.remote(broadcasts, task.suspect)
            patience = PATIENCE_FOR_TRIAGE
        slot.deadline = time.monotonic() + patience * self._settings.limits.cpu_seconds

    def collect(self, wait_seconds: float) -> list[Finished]:
        """The tasks that have ended, or whose workers are lost or overdue."""
        pending = {slot.result: slot for slot in self._slots if slot.result is not None}
        if not pending:
            time.sleep(wait_seconds)
            return []
        ray.wait(list(pending), timeout=wait_seconds)
        ready, waiting = ray.wait(list(pending), num_returns=len(pending), timeout=0)
        ended = [self._take(pending[result]) for result in ready]
        overdue = [pending[r] for r in waiting if pending[r].deadline < time.monotonic()]
        ended += [self._lose(slot, "it gave no answer in time") for slot in overdue]
        return [finished for finished in ended if finished]

    def close(self) -> None:
        """A busy worker is killed; its children then end by themselves, at once."""
        idle = [slot.actor.close.remote() for slot in self._slots if slot.result is None]
        with suppress(ray.exceptions.RayError):
            ray.get(idle, timeout=CLOSING_SECONDS)
        for slot in list(self._slots):
            self._drop(slot)

    def _add(self, node: Node) -> None:
        placed = self._actor.options(scheduling_strategy=node.placement)
        actor = placed.remote(self._settings, self._seeds)
        self._slots.append(_Slot(next(self._numbers), node, actor, actor.warm_up.remote()))

    def _drop(self, slot: _Slot) -> None:
        self._slots.remove(slot)
        ray.kill(slot.actor)

    def _take(self, slot: _Slot) -> Finished | None:
        try:
            answer = ray.get(slot.result)
        except ray.exceptions.RayError as error:
            if slot.task is None and isinstance(error, ray.exceptions.ActorUnschedulableError):
                self._drop(slot)  # its node has gone, which our list of them is yet to show
                return None
            return self._lose(slot, cause_of(error))
        task, slot.task, slot.result, slot.is_warm = slot.task, None, None, True
        if task is not None:
            return Finished(task, slot.number, slot.sequence, answer)
        del self._failed_starts[slot.node]
        if answer and not self._has_warned:
            self._has_warned = True
            self._note(f"using the slower stock path, as the fast one fails here: {answer}")
        return None

    def _lose(self, slot: _Slot, cause: str) -> Finished | None:
        """The next look at the nodes replaces it."""
        self._drop(slot)
        if slot.task is not None:
            return Finished(
                slot.task, slot.number, slot.sequence, None, f"on {slot.node.name}, {cause}"
            )
        self._failed_starts[slot.node] += 1
        if self._failed_starts[slot.node] == MAX_FAILED_STARTS_IN_A_ROW + slot.node.cpus:
            self._nodes.refuse(slot.node, f"workers do not start on it ({cause})")
        return None
