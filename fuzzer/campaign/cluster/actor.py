"""A worker as Ray sees it: one CPU, and calls that take and return bytes."""

import io
import pickle
from typing import Any

import ray


def call_pickled(function: bytes) -> Any:
    """It also shows that a process can start on a node, and import this module."""
    return pickle.loads(function)()


class WorkerActor:
    """Making it costs nothing, since its node may yet be refused."""

    def node_id(self) -> str:
        return str(ray.get_runtime_context().get_node_id())

    def start(self, make_worker: bytes) -> Any:
        self._worker = pickle.loads(make_worker)()
        return self._worker.warm_up()

    def work(self, method: str, broadcasts: bytes, arguments: bytes) -> bytes:
        """`broadcasts` holds pickled lists, one after another."""
        stream, news = io.BytesIO(broadcasts), []
        while stream.tell() < len(broadcasts):
            news += pickle.load(stream)
        return pickle.dumps(getattr(self._worker, method)(news, *pickle.loads(arguments)))

    def close(self) -> None:
        self._worker.close()
