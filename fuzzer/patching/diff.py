"""Read a diff, as `git diff` or `git format-patch` writes it, and sort the files that it names."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fuzzer.errors import UsageError
from fuzzer.patching.git import Refused, git_apply

MAX_BYTES = 8 << 20
_IN_THE_PACKAGE = re.compile(r"(?P<root>(?:(?:.*/)?python/|(?:[^/]+/)?)tvm/).+\.py")
_TESTS_AND_DOCS = re.compile(r"(?:[^/]+/)?(?:tests|docs)/.*|.*\.(?:md|rst)")
_COMPILED = re.compile(
    r".*(?:\.(?:cc|cpp|c|cu|h|hpp|cuh|cmake|pyx|pxi)|CMakeLists\.txt)|(?:src|include|3rdparty)/.*"
)
_NEXT_COMMIT = re.compile(rb"^(?:From|commit) [0-9a-f]{40}", re.MULTILINE)
_FILE_HEADER = re.compile(rb"^(?:diff --git |--- .*\n\+\+\+ ).*", re.MULTILINE)
_HEADER_WITHOUT_PREFIX = re.compile(rb'diff --git (?:(.+) \1$|"?python/tvm/)|--- /(?!dev/null)')


@dataclass(frozen=True)
class FileChange:
    """As the diff names it. The two are the same, unless it is renamed or copied."""

    old: str
    new: str


@dataclass(frozen=True)
class Commit:
    diff: bytes
    prefixes: int  # how many folders to take off each path, such as a/ and b/
    changes: tuple[FileChange, ...]  # those that are to be applied


@dataclass(frozen=True)
class Patch:
    name: str
    root: str  # how the diff names the package's folder, such as python/tvm/
    commits: tuple[Commit, ...]
    skipped: tuple[str, ...]  # files that are no part of what runs, such as tests and docs
    moved_in: tuple[FileChange, ...]  # made from one of those, whose text no install has


def read_patch(file: Path) -> Patch:
    try:
        with file.open("rb") as stream:
            return _sorted_out(str(file), stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from error
    except Refused as error:
        raise UsageError(f"{file}: the diff is damaged: {error}") from error
    except ValueError as error:
        raise UsageError(f"{file}: {error}") from error


def _sorted_out(name: str, content: bytes) -> Patch:
    if len(content) > MAX_BYTES:
        raise ValueError(f"a patch may have {MAX_BYTES:,} bytes at most")
    commits: list[Commit] = []
    skipped: list[str] = []
    moved_in: dict[str, FileChange] = {}
    roots: set[str] = set()
    for diff, prefixes in _commits(content):
        applied = []
        for change in _changes(diff, prefixes):
            old_root, new_root = _root_of(change.old), _root_of(change.new)
            if old_root and change.old not in moved_in:
                applied.append(change)
                roots |= {old_root, new_root or old_root}
            elif new_root:
                moved_in.setdefault(change.new, change)
            else:
                skipped.append(change.new)
        commits.append(Commit(diff, prefixes, tuple(applied)))
    if not commits:
        raise ValueError(
            "it holds no unified diff, or is not UTF-8; "
            "write one with `git diff --no-color --output FILE`"
        )
    if len(roots) > 1:
        raise ValueError(
            f"it changes both {' and '.join(sorted(roots))}; make the diff in one TVM checkout"
        )
    root = min(roots, default="")
    return Patch(name, root, (*commits,), (*dict.fromkeys(skipped),), (*moved_in.values(),))


def _commits(content: bytes) -> Iterator[tuple[bytes, int]]:
    """Given several at once, git would rename a file as it was before the first."""
    for diff in _NEXT_COMMIT.split(with_plain_line_ends(content.removeprefix(codecs.BOM_UTF8))):
        if headers := _FILE_HEADER.findall(diff):
            prefixes = 0 if any(map(_HEADER_WITHOUT_PREFIX.match, headers)) else 1
            yield diff.removesuffix(b"\n") + b"\n", prefixes


def with_plain_line_ends(text: bytes) -> bytes:
    """Editors and mail programs change line ends, and the spaces before them."""
    return b"\n".join(line.rstrip(b" \t\r") for line in text.split(b"\n"))


def _changes(diff: bytes, prefixes: int) -> Iterator[FileChange]:
    """Git lists only the new names. Reversed, it lists the old ones, from last to first."""

    def names(*options: str) -> list[str]:
        rows = git_apply(diff, f"-p{prefixes}", "--numstat", "-z", *options).split(b"\0")[:-1]
        return [os.fsdecode(row.split(b"\t", 2)[2]) for row in rows]

    return map(FileChange, reversed(names("--reverse")), names())


def _root_of(path: str) -> str | None:
    """None for a file that is no part of TVM's Python."""
    if path.startswith("/") or ".." in path.split("/"):
        raise ValueError(f"the path {path} leaves TVM's tree; make the diff in a TVM checkout")
    if _TESTS_AND_DOCS.fullmatch(path):
        return None
    if found := _IN_THE_PACKAGE.fullmatch(path):
        return found["root"]
    if _COMPILED.fullmatch(path):
        raise ValueError(
            f"{path} needs a new build of TVM, and only Python source can be patched; "
            "build TVM with the change, and pass --python"
        )
    return None
