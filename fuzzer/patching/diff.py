"""Read a unified diff, as `git diff` or `git format-patch` writes it in a TVM checkout."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import unidiff.patch
from unidiff.errors import UnidiffParseError

from fuzzer.errors import UsageError, first_line

MAX_BYTES = 8 << 20
_IN_THE_PACKAGE = re.compile(r"(?:(?:.*/)?python/|(?:[^/]+/)?)tvm/(?P<rest>.+)")
_TESTS_AND_DOCS = re.compile(r"(?:[^/]+/)?(?:tests|docs)/.*|.*\.(?:md|rst)")
_COMPILED = re.compile(r".*(?:\.(?:cc|cpp|c|cu|h|hpp|cuh|cmake|pyx|pxi)|CMakeLists\.txt)")


@dataclass(frozen=True)
class Hunk:
    line: int  # at which `old` starts, counting from 1
    old: tuple[str, ...]
    new: tuple[str, ...]


@dataclass(frozen=True)
class FileChange:
    """Paths are within the package `tvm`. A new file has no source, and a deleted one no target."""

    source: str | None
    target: str | None
    hunks: tuple[Hunk, ...]


@dataclass(frozen=True)
class Patch:
    name: str
    changes: tuple[FileChange, ...]
    skipped: tuple[str, ...]  # files that are no part of what runs, such as tests and docs


def read_patch(file: Path) -> Patch:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            return _parsed(str(file), stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except UnicodeError as error:
        raise UsageError(f"{file}: not UTF-8 text; write it with `git diff --output`") from error
    except UnidiffParseError as error:
        raise UsageError(f"{file}: the diff is damaged: {first_line(error)}") from error
    except ValueError as error:
        raise UsageError(f"{file}: {error}") from error


def _parsed(name: str, text: str) -> Patch:
    if len(text) > MAX_BYTES:
        raise ValueError(f"a patch may have {MAX_BYTES:,} bytes at most")
    if not (files := unidiff.patch.PatchSet(text)):
        raise ValueError("it holds no unified diff; write one with `git diff --no-color`")
    changes, skipped = [], []
    for file in files:
        paths = [_path(file.source_file), _path(file.target_file)]
        inner = [path and _within_the_package(path) for path in paths]
        if any(inner):
            changes.append(FileChange(inner[0], inner[1], tuple(map(_hunk, file))))
        else:
            skipped.append(paths[1] or paths[0] or "")
    strays = [path for path in skipped if not _TESTS_AND_DOCS.fullmatch(path)]
    if strays and not changes:
        raise ValueError(
            f"{strays[0]} is not below python/tvm/; make the diff at the root of a TVM checkout"
        )
    return Patch(name, tuple(changes), tuple(dict.fromkeys(skipped)))


def _path(written: str) -> str | None:
    if written.rstrip() == "/dev/null":
        return None
    path = PurePosixPath(re.sub(r"^[abciow12]/", "", written.strip('" ')))
    if path.is_absolute() or ".." in path.parts:
        raise ValueError(f"the path {written} leaves TVM's tree; make the diff in a TVM checkout")
    return str(path)


def _within_the_package(path: str) -> str | None:
    if _TESTS_AND_DOCS.fullmatch(path):
        return None
    if _COMPILED.fullmatch(path):
        raise ValueError(
            f"{path} needs a new build of TVM, and only Python source can be patched; "
            "build TVM with the change, and pass --python"
        )
    found = _IN_THE_PACKAGE.fullmatch(path)
    return found["rest"] if found and path.endswith(".py") else None


def _hunk(hunk: unidiff.patch.Hunk) -> Hunk:
    old = tuple(line.value.rstrip("\n") for line in hunk.source_lines())
    new = tuple(line.value.rstrip("\n") for line in hunk.target_lines())
    return Hunk(hunk.source_start + (not old), old, new)  # a bare insertion names the line before
