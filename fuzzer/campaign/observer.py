"""How a campaign tells whoever started it what is going on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from storage.records import Finding

if TYPE_CHECKING:
    from fuzzer.campaign.messages import Batch


@dataclass(frozen=True)
class Pulse:
    """This call of `fuzz` so far."""

    seconds: float
    seconds_left: float | None
    workers: int
    tests: int
    findings: int  # in the database, so with those of earlier calls
    bugs: int
    waiting: int


class Observer:
    """Ignores everything. Override what you want to see."""

    def step(self, activity: str, done: int = 0, total: int | None = None) -> None:
        """Start-up has come this far."""

    def note(self, message: str) -> None:
        """Something was skipped, or went wrong without ending the campaign."""

    def pulse(self, pulse: Pulse) -> None:
        """Called several times a second."""

    def found(self, finding: Finding) -> None:
        """A finding is new."""

    def committed(self, batch: "Batch") -> None:
        """For benchmarks: what a batch holds is not a promise."""

    def has_seen_enough(self) -> bool:
        """True stops the campaign, as Ctrl-C does."""
        return False
