"""What a child says of the integer simplifier."""

from dataclasses import dataclass

from fuzzer.execute.child.expressions import Expression

# The actions after which a kernel has a chain of operators as one expression.
INLINING = ("inline", "compute_inline", "reverse_compute_inline", "dlight", "meta_schedule")


@dataclass(frozen=True)
class Rewrite:
    """A mistake of the simplifier, on the smallest expression that shows it."""

    key: str  # the same for all that one wrong rule does
    file: str
    function: str
    claim: str  # for a title
    explanation: str  # with a counterexample


@dataclass(frozen=True)
class Hit:
    """An expression that is worth a build."""

    key: str  # of its mistake
    expression: Expression
    point: int | None  # at which its value changes, unless the simplifier gives none


@dataclass(frozen=True)
class Screened:
    count: int
    hits: list[Hit]
