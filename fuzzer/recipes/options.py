"""What the options of a step may be."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Option:
    drawn: tuple[Any, ...]  # the values that a campaign tries, the plainest first
    accepts: Callable[[Any], bool] | None = None  # what a user may give, if that is more
    expected: str = ""  # the same, in words
    is_required: bool = False

    def allows(self, value: Any) -> bool:
        is_drawn = any(value == each and type(value) is type(each) for each in self.drawn)
        return is_drawn or bool(self.accepts and self.accepts(value))


def is_integer(value: Any) -> bool:
    return type(value) is int and abs(value) < 1 << 31


def is_word(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(r"[\w.+-]{1,80}", value, re.ASCII))


def is_layout(value: Any) -> bool:
    return is_word(value) and bool(re.fullmatch(r"([A-Z]|[1-9]\d*[a-z])+", value))


def list_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(is_item, value))


def map_of(is_key: Callable[[Any], bool], is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: (
        isinstance(value, dict)
        and all(is_key(key) and is_item(item) for key, item in value.items())
    )


def is_config(value: Any) -> bool:
    """PassContext's: numbers and flags, at most one level down."""

    def is_number(item: Any) -> bool:
        return is_integer(item) or isinstance(item, bool)

    return map_of(is_word, lambda item: is_number(item) or map_of(is_word, is_number)(item))(value)


def integer(*drawn: int) -> Option:
    return Option(drawn, is_integer, "an integer")


FLAG = Option((False, True))
