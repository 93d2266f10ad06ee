"""The cases that a worker mutates, and which comes next."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain
from random import Random

from fuzzer.campaign.seeding import Seed
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.graph.case import Case
from fuzzer.graph.versions import distinct_opsets, with_opset
from fuzzer.operators.schemas import NEWEST_OPSET


@dataclass(eq=False)
class Entry:
    seed: Seed
    passes: bool | None = None  # unmutated; None until it has been tested
    runnable: Case | None = None


class Corpus:
    """Each operator is as likely as any other, however many seeds ONNX has for it."""

    def __init__(self, seeds: Iterable[Seed], operators: Collection[str], oracle: Oracle) -> None:
        self._oracle = oracle
        self._by_operator: dict[str, list[Entry]] = defaultdict(list)
        for entry in map(Entry, seeds):
            for operator in entry.seed.operators:
                if not operators or operator in operators:
                    self._by_operator[operator].append(entry)

    def pick(self, rng: Random) -> tuple[Entry, Valid] | None:
        """None once no seed is left."""
        while self._by_operator:
            entry = rng.choice(self._by_operator[rng.choice(list(self._by_operator))])
            if valid := self._runnable(entry):
                return entry, valid
            self.drop(entry)
        return None

    def drop(self, entry: Entry) -> None:
        for operator in entry.seed.operators:
            if entry in self._by_operator.get(operator, []):
                self._by_operator[operator].remove(entry)
                if not self._by_operator[operator]:
                    del self._by_operator[operator]

    def _runnable(self, entry: Entry) -> Valid | None:
        """Many node tests are newer than ONNX Runtime. An older form will do as a seed."""
        case = entry.runnable or entry.seed.case
        older = (with_opset(case, o) for o in reversed(distinct_opsets(case)) if o < case.opset)
        for candidate in chain([case] * (case.opset <= NEWEST_OPSET), older):
            if valid := self._oracle.accept(candidate):
                entry.runnable = valid.case
                return valid
        return None
