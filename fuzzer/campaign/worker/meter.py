"""Where a worker's CPU time goes, its children's included."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from fuzzer.execute.engines import Engines
from fuzzer.vocabulary import Activity


class Meter:
    def __init__(self, engines: Engines) -> None:
        self._engines = engines
        self._activity, self._reading = Activity.OTHER, 0.0
        self._spent: dict[Activity, float] = defaultdict(float)

    @contextmanager
    def on(self, activity: Activity) -> Iterator[None]:
        outer = self._activity
        self._switch_to(activity)
        try:
            yield
        finally:
            self._switch_to(outer)

    def take(self) -> dict[str, float]:
        """The counters for what has happened since the last call."""
        self._switch_to(self._activity)
        sandbox = self._engines.tvm.sandbox
        caches, sandbox.counts = sandbox.counts, Counter()
        spent, self._spent = self._spent, defaultdict(float)
        return {**caches, **{f"cpu {activity}": seconds for activity, seconds in spent.items()}}

    def _switch_to(self, activity: Activity) -> None:
        reading = self._engines.cpu_seconds
        self._spent[self._activity] += reading - self._reading
        self._activity, self._reading = activity, reading
