"""The nodes of a cluster as they come and go, and which of them may have workers."""

import pickle
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from fuzzer.campaign.cluster.actor import call_pickled
from fuzzer.campaign.cluster.exchange import RayIsAway, Requirement
from fuzzer.errors import MutagraphError, first_line
from fuzzer.text.plural import counted

POLL_SECONDS = 1
HEAD_SILENCE_SECONDS = 20  # Ray itself would wait for 60
_ANY_SOFTWARE = Requirement({}, pickle.dumps(dict))


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    cpus: int

    @property
    def placement(self) -> Any:
        return NodeAffinitySchedulingStrategy(self.id, soft=False)


class Nodes:
    def __init__(
        self, requirement: Requirement | None, note: Callable[[str], None], worker_log: Path | None
    ) -> None:
        self._requirement, self._note, self._worker_log = requirement, note, worker_log
        self._own_id = ray.get_runtime_context().get_node_id()
        self._look()
        self.left: set[str] = set()  # the ids of those that have gone
        self._admitted: set[Node] = set()
        self._inspections: dict[Node, Any] = {}
        self.refused: dict[Node, str] = {}  # and why
        self._has_lost_one = False
        self._silence, self._asked_at = 0.0, time.monotonic()
        self._closed = threading.Event()
        # Asking a head that is gone blocks, so a thread does it.
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        if not self._alive:
            note("the cluster has no CPUs; waiting for a node to join")

    @property
    def are_being_inspected(self) -> bool:
        return bool(self._inspections)

    def free_cpus(self, held: int) -> int:
        """Ray's figure lags behind what this campaign has `held`, and counts refused nodes too."""
        refused = sum(node.cpus for node in self._alive if node in self.refused)
        return min(self._free, sum(node.cpus for node in self._alive) - held) - refused

    def refuse(self, node: Node, reason: str) -> None:
        self._admitted.discard(node)
        self.refused[node] = reason
        self._note(f"node {node.name} is refused: {reason}")

    def usable(self) -> list[Node]:
        self._expect_head()
        # Ray's client may outlive its node, but the cluster then runs nothing for it.
        if not self._is_own_alive:
            raise RayIsAway("the driver's own node has left")
        alive = self._alive
        for node in self._admitted.difference(alive):
            self._note(f"node {node.name} has left")
            self._has_lost_one = True
            self.left.add(node.id)
        self._admitted.intersection_update(alive)
        self.left.update(node.id for node in self._inspections.keys() - alive)
        self._inspections = {n: its for n, its in self._inspections.items() if n in alive}
        for node in alive:
            if node not in self._admitted and node not in self.refused:
                self._vet(node)
        # A good node that has left may come back, but there is no waiting for a bad one to mend.
        if alive and self.refused.keys() >= set(alive) and not self._has_lost_one:
            first = alive[0]
            raise MutagraphError(f"no node can run workers. {first.name}: {self.refused[first]}")
        return [node for node in alive if node in self._admitted]

    def _expect_head(self) -> None:
        # A long gap between two calls is this process's own: it was suspended, or busy.
        self._silence += min(time.monotonic() - self._asked_at, POLL_SECONDS)
        self._asked_at = time.monotonic()
        if self._silence > HEAD_SILENCE_SECONDS:
            raise RayIsAway("Ray's head does not answer")

    def close(self) -> None:
        self._closed.set()
        self._watcher.join(POLL_SECONDS)

    def _watch(self) -> None:
        while not self._closed.wait(POLL_SECONDS):
            with suppress(ray.exceptions.RayError):
                self._look()
                self._silence = 0

    def _look(self) -> None:
        alive = {node["NodeID"]: node for node in ray.nodes() if node["Alive"]}
        self._alive, self._free = _with_cpus(alive.values()), _free_cpus()
        self._is_own_alive = self._own_id in alive

    def _vet(self, node: Node) -> None:
        wanted = self._requirement or _ANY_SOFTWARE
        if node not in self._inspections:
            inspect = ray.remote(num_cpus=0, max_calls=1, scheduling_strategy=node.placement)
            self._inspections[node] = inspect(call_pickled).remote(wanted.inspect)
        elif ray.wait([self._inspections[node]], timeout=0)[0]:
            if objection := _objection(self._inspections.pop(node), wanted, self._worker_log):
                self.refuse(node, objection)
                return
            self._admitted.add(node)
            if self._requirement:
                self._note(f"node {node.name} has joined, with {counted(node.cpus, 'CPU')}")


def _objection(inspection: Any, wanted: Requirement, worker_log: Path | None) -> str:
    try:
        found = ray.get(inspection)
    except ray.exceptions.RayError as error:
        has_not_started = isinstance(error, ray.exceptions.RaySystemError)
        last_words = _last_words(worker_log) if worker_log and has_not_started else ""
        cause = last_words or cause_of(error)
        return f"it cannot run this Mutagraph ({cause}); install the driver's release there"
    return "; ".join(
        f"it has {name} {found.get(name)}, and the driver {own}"
        for name, own in wanted.software.items()
        if found.get(name) != own
    )


def _last_words(worker_log: Path) -> str:
    """Ray's own error only points to this log, which goes when the campaign ends."""
    lines = worker_log.read_text(encoding="utf-8", errors="replace").splitlines()
    return first_line(next((line for line in reversed(lines) if "(raylet)" not in line), ""))


def _with_cpus(nodes: Iterable[Mapping[str, Any]]) -> list[Node]:
    return [
        Node(
            node["NodeID"],
            f"{node['NodeManagerHostname']} ({node['NodeManagerAddress']}, {node['NodeID'][:8]})",
            int(node["Resources"]["CPU"]),
        )
        for node in nodes
        if node["Resources"].get("CPU", 0) >= 1
    ]


def _free_cpus() -> int:
    return int(ray.available_resources().get("CPU", 0))


def cause_of(error: Exception) -> str:
    """A remote traceback gives the cause in its last line, and Ray's own errors in the first."""
    text = str(getattr(error, "cause", None) or error).strip()
    return first_line(text.splitlines()[-1] if "Traceback" in text else text)
