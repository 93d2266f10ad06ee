"""A number with its noun."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def some(items: Sequence[str], shown: int, separator: str = ", ") -> str:
    """The first few, and how many more there are."""
    rest = [f"and {len(items) - shown:,} more"] if len(items) > shown else []
    return separator.join([*items[:shown], *rest])
