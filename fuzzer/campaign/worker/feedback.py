"""What a campaign learns from its own tests."""

from collections import defaultdict
from dataclasses import dataclass

MEMORY = 0.99  # of what a choice has shown so far, at each new test of it
PRIOR_TESTS = 20
USUAL_PAY = 0.05
FAVOUR_RANGE = (0.3, 3.0)
LEFT_FOR_REPEATS = 0.15  # a known trigger is down-weighted, never banned


@dataclass
class _Record:
    tests: float = 0
    paid: float = 0
    repeats: float = 0
    cost: float = 0


class Yields:
    """How well operators, seeds and mutators have paid lately."""

    def __init__(self) -> None:
        self._records: dict[object, _Record] = defaultdict(_Record)
        self._favours: dict[object, float] = {}

    def note(self, choice: object, paid: bool, repeated: bool, cost: float = 1) -> None:
        """A test *pays* if it shows something new, and *repeats* if it fails in a known way."""
        record = self._records[choice]
        record.tests = record.tests * MEMORY + 1
        record.paid = record.paid * MEMORY + paid
        record.repeats = record.repeats * MEMORY + repeated
        record.cost = record.cost * MEMORY + cost
        pay = (record.paid / USUAL_PAY + PRIOR_TESTS) / (record.tests + PRIOR_TESTS)
        waste = record.repeats / (record.tests + 2)
        lowest, highest = FAVOUR_RANGE
        time = min(max(pay, lowest), highest) * max(1 - waste, LEFT_FOR_REPEATS)
        self._favours[choice] = time * record.tests / record.cost

    def favour(self, choice: object) -> float:
        return self._favours.get(choice, 1.0)
