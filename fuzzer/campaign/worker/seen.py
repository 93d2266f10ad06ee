"""The graphs that a worker has tested lately."""

from fuzzer.graph.case import Case

GRAPHS_REMEMBERED = 100_000


class Seen:
    def __init__(self) -> None:
        self._digests: dict[str, None] = {}

    def is_new(self, case: Case) -> bool:
        """And remember it."""
        is_new = case.graph_digest not in self._digests
        self._digests[case.graph_digest] = None
        if len(self._digests) > GRAPHS_REMEMBERED:
            del self._digests[next(iter(self._digests))]
        return is_new
