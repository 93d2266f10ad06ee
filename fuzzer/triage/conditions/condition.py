"""A condition, and what it takes to undo one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from fuzzer.graph.case import Case
from fuzzer.triage.condition_kinds import Kind

Undo = Callable[[], Iterable[Case | None]]


@dataclass(frozen=True)
class Condition:
    """Something unusual about a case.

    `undo` gives cases without the condition, best first. Where none of them is valid, a `firm`
    condition is taken to matter, and any other is taken to be an accident of the operator.
    """

    kind: Kind
    text: str
    undo: Undo = field(default=tuple, compare=False)
    firm: bool = True
    subject: str = ""  # the name of an argument, an operator, a step or an option
    value: str = ""

    @cached_property
    def key(self) -> str:
        """The same wherever the condition holds. It is stored, and compared only for equality."""
        return self.kind.key(self.subject, self.value)


def once(edit: Callable[..., Case | None], *arguments: object) -> Undo:
    return lambda: [edit(*arguments)]
