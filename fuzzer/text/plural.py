"""A number with its noun."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def some(items: Sequence[str], shown: int, separator: str = ", ") -> str:
    """The first few, and how many more there are."""
    rest = [f"and {len(items) - shown:,} more"] * (len(items) > shown)
    return separator.join([*items[:shown], *rest])
