"""What one call to a child may use."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fuzzer.graph.case import Case

FAST_PATH_SHARE = 1 / 8
COPIES_OF_THE_DATA = 24  # the importer, the passes and LLVM each hold the weights


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 10
    memory_bytes: int = 2 << 30
    cpu_seconds_a_node: float = 0.5

    @property
    def wall_seconds(self) -> float:
        """The backstop for a child that hangs without using the CPU."""
        return max(6 * self.cpu_seconds, 5)

    def for_fast_path(self) -> "Limits":
        """Less time, since a hang costs a hundred tests and the stock path confirms it anyway."""
        return replace(self, cpu_seconds=max(self.cpu_seconds * FAST_PATH_SHARE, 1))

    def scaled_to(self, case: "Case") -> "Limits":
        """With more time and memory for a larger case, such as a user's model."""
        return replace(
            self,
            cpu_seconds=self.cpu_seconds
            + self.cpu_seconds_a_node * case.weight
            + case.size_in_bytes / 1e6,
            memory_bytes=self.memory_bytes + COPIES_OF_THE_DATA * case.size_in_bytes,
        )
