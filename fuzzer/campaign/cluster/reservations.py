"""CPUs that have been asked for. Ray chooses the node, and its autoscaler sees those that wait.

`request_resources` would not do: it is one number for a whole cluster, and outlives its caller.
"""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import ray

from fuzzer.campaign.cluster.actor import WorkerActor
from fuzzer.campaign.cluster.nodes import Node

# An actor takes its CPU some seconds before it answers, and meanwhile seems one too many.
WITHDRAW_AFTER_SECONDS = 30
ASKED_AT_ONCE = 200  # so that a large pool's start does not hold up its first workers


@dataclass(eq=False)
class _Reservation:
    actor: Any
    answer: Any
    node_id: str | None = None
    since: float = field(default_factory=time.monotonic)


class Reservations:
    def __init__(self) -> None:
        # The driver hands out again what is lost, since only it knows what has been committed.
        self._actor = ray.remote(
            num_cpus=1, max_restarts=0, max_task_retries=0, scheduling_strategy="SPREAD"
        )(WorkerActor)
        self._held: list[_Reservation] = []
        self._avoided: set[str] = set()

    def keep(self, count: int, avoiding: Collection[Node]) -> None:
        if (avoided := {node.id for node in avoiding}) != self._avoided:
            self._avoided = avoided
            self._withdraw([r for r in self._held if r.node_id is None or r.node_id in avoided])
        overdue = time.monotonic() - WITHDRAW_AFTER_SECONDS
        self._withdraw([each for each in self._held[max(count, 0) :] if each.since < overdue])
        selector = {"ray.io/node-id": f"!in({','.join(avoided)})"} if avoided else None
        for _ in range(min(count - len(self._held), ASKED_AT_ONCE)):
            actor = self._actor.options(label_selector=selector).remote()
            self._held.append(_Reservation(actor, actor.node_id.remote()))

    def take(self, usable: Collection[Node], left: Collection[str]) -> Iterator[tuple[Any, Node]]:
        """The actors that have got a CPU on a usable node."""
        waiting = {each.answer: each for each in self._held if each.node_id is None}
        for answer in ray.wait([*waiting], num_returns=len(waiting) or 1, timeout=0)[0]:
            try:
                waiting[answer].node_id = ray.get(answer)
            except ray.exceptions.RayError:  # its node has gone, or will be refused
                self._withdraw([waiting[answer]])
        self._withdraw([each for each in self._held if each.node_id in left])
        by_id = {node.id: node for node in usable}
        for each in [each for each in self._held if each.node_id in by_id]:
            self._held.remove(each)
            yield each.actor, by_id[each.node_id or ""]

    def close(self) -> None:
        self._withdraw(self._held.copy())

    def _withdraw(self, some: list[_Reservation]) -> None:
        for each in some:
            self._held.remove(each)
            ray.kill(each.actor)
