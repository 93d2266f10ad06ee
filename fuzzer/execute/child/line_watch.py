"""Which lines run in some chosen functions of TVM, wherever in its Python those are."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

Watched = dict[str, list[list[int]]]  # by file, the first and last line of each definition


@contextmanager
def watching(watched: Watched | None, features: list[str]) -> Iterator[None]:
    """Adds "line NUMBER FILE" to `features` for each."""
    if not watched:
        yield
        return
    reached = set()

    def on_line(frame: FrameType, *_: Any) -> Any:
        reached.add((frame.f_lineno, frame.f_code.co_filename))
        return on_line

    def on_call(frame: FrameType, *_: Any) -> Any:
        spans, line = watched.get(frame.f_code.co_filename), frame.f_code.co_firstlineno
        return on_line(frame) if spans and any(a <= line <= b for a, b in spans) else None

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(None)
        features.extend(f"line {number} {file}" for number, file in reached)
