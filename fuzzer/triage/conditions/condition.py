"""A condition, and what it takes to undo one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from fuzzer.graph.case import Case

Undo = Callable[[], Iterable[Case | None]]


@dataclass(frozen=True)
class Condition:
    """`key` is "subject" or "subject=kind", and is the same wherever the condition holds.

    `undo` gives cases without the condition, best first. Where none of them is valid, a `firm`
    condition is taken to matter, and any other is taken to be an accident of the operator.
    """

    key: str
    text: str
    undo: Undo = field(default=tuple, compare=False)
    firm: bool = True


def subject(key: str) -> str:
    return key.partition("=")[0]


def once(edit: Callable[..., Case | None], *arguments: object) -> Undo:
    return lambda: [edit(*arguments)]
