"""What a campaign learns from its own tests."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

MEMORY = 0.99  # of what a choice has shown so far, at each new test of it
PRIOR_TESTS = 20
USUAL_YIELD = 0.05  # the share of tests that show something new
FAVOUR_RANGE = (0.3, 3.0)
LEFT_FOR_REPEATS = 0.15  # what keeps failing in a known way gets fewer tests, and is never banned


@dataclass
class _Record:
    tests: float = 0
    new: float = 0
    repeats: float = 0
    cost: float = 0


class Yields:
    """How often operators, seeds, mutators and steps have shown something new lately."""

    def __init__(self) -> None:
        self._records: dict[object, _Record] = defaultdict(_Record)
        self._favours: dict[object, float] = {}

    def note(
        self, choices: Iterable[object], is_new: bool, is_repeat: bool, cost: float = 1
    ) -> None:
        """For the choices that led to one test. A repeat has failed in a known way."""
        for choice in choices:
            record = self._records[choice]
            record.tests = record.tests * MEMORY + 1
            record.new = record.new * MEMORY + is_new
            record.repeats = record.repeats * MEMORY + is_repeat
            record.cost = record.cost * MEMORY + cost
            gain = (record.new / USUAL_YIELD + PRIOR_TESTS) / (record.tests + PRIOR_TESTS)
            waste = record.repeats / (record.tests + 2)
            lowest, highest = FAVOUR_RANGE
            time = min(max(gain, lowest), highest) * max(1 - waste, LEFT_FOR_REPEATS)
            self._favours[choice] = time * record.tests / record.cost

    def favour(self, choice: object) -> float:
        return self._favours.get(choice, 1.0)
