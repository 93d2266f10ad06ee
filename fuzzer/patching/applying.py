"""Work out the files that a patch makes of an install's, in memory."""

import ast
from pathlib import Path

from fuzzer.errors import UsageError
from fuzzer.patching.diff import FileChange, Hunk, Patch

Sources = dict[str, str | None]  # by path within the package; None for a file that is deleted


def patched_sources(patch: Patch, package: Path) -> Sources:
    sources: Sources = {}

    def text_of(path: str) -> str | None:
        if path not in sources and (package / path).is_file():
            return (package / path).read_text(encoding="utf-8")
        return sources.get(path)

    for change in patch.changes:  # of several commits, a later one may build on an earlier
        try:
            before = text_of(change.source) if change.source else ""
            if before is None:
                raise ValueError("this TVM has no such file")
            if change.target and not change.source and text_of(change.target) is not None:
                raise ValueError("the patch adds it, and this TVM has it already")
            after = _applied(change, before)
        except ValueError as error:
            where = f"python/tvm/{change.source or change.target}"
            raise UsageError(f"{patch.name} does not apply to {where}: {error}") from error
        sources |= {change.source: None} if change.source else {}
        sources |= {change.target: after} if change.target else {}
    for path, source in sources.items():
        try:
            ast.parse(source or "")
        except (SyntaxError, ValueError) as error:
            raise UsageError(f"{patch.name} leaves python/tvm/{path} broken: {error}") from error
    return sources


def _applied(change: FileChange, text: str) -> str:
    """As in `git apply`, a hunk may have moved, and has to match whole."""
    old = text.removesuffix("\n").split("\n") if text else []
    new: list[str] = []
    done = shift = 0
    for number, hunk in enumerate(change.hunks, 1):
        if not (starts := _starts(hunk.old, old, done)):
            raise ValueError(f"hunk {number}, at line {hunk.line}, {_why_not(hunk, old)}")
        start = min(starts, key=lambda each: abs(each - (hunk.line - 1 + shift)))
        new += [*old[done:start], *hunk.new]
        done, shift = start + len(hunk.old), start - (hunk.line - 1)
    return "".join(f"{line}\n" for line in [*new, *old[done:]])


def _starts(wanted: tuple[str, ...], lines: list[str], earliest: int) -> list[int]:
    """Editors and mail programs change the spaces at the ends of lines."""
    needle, bare = [line.rstrip() for line in wanted], [line.rstrip() for line in lines]
    last = len(lines) - len(needle)
    return [at for at in range(earliest, last + 1) if bare[at : at + len(needle)] == needle]


def _why_not(hunk: Hunk, lines: list[str]) -> str:
    if hunk.new and _starts(hunk.new, lines, 0):
        return "is in this TVM already"
    return "does not match; make the diff against the version that is installed"
