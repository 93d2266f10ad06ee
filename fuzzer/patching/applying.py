"""Work out the files that a patch makes of an install's. Git sees only copies of them."""

import ast
import os
import re
import tempfile
from pathlib import Path

from fuzzer.errors import UsageError
from fuzzer.patching.diff import Commit, Patch, with_plain_line_ends
from fuzzer.patching.git import Refused, git_apply

Sources = dict[str, str | None]  # by path within the package; None for a file that is deleted


def patched_sources(patch: Patch, package: Path) -> Sources:
    changes = [change for commit in patch.commits for change in commit.changes]
    if not changes:
        _check_is_made_at_the_root(patch, package)
    names = {name for each in changes for name in (each.old, each.new) if name.endswith(".py")}
    paths = sorted(name.removeprefix(patch.root) for name in names if name.startswith(patch.root))
    before = {path: _content(package / path) for path in paths}
    with tempfile.TemporaryDirectory(prefix="mutagraph-diff-") as folder:
        checkout = Path(folder).resolve()
        copy = checkout / patch.root
        for path, content in before.items():
            if content is not None:
                (copy / path).parent.mkdir(parents=True, exist_ok=True)
                (copy / path).write_bytes(content)
        for commit in patch.commits:
            _apply(commit, checkout, patch.name)
        after = {path: _content(copy / path) for path in paths if not (copy / path).is_symlink()}
        for path in [path for path in paths if path not in after]:
            target = os.path.relpath(os.path.realpath(copy / path), copy)
            after[path] = after[target] if target in after else _installed(package, target)
            if after[path] is None:
                raise UsageError(f"{patch.name} makes python/tvm/{path} a link to no file of TVM's")
    for path, content in after.items():
        try:
            ast.parse(content or b"")
        except (SyntaxError, ValueError) as error:
            raise UsageError(f"{patch.name} leaves python/tvm/{path} broken: {error}") from error
        _check_needs_nothing_moved_in(patch, before[path] or b"", content or b"")
    return {
        path: None if content is None else content.decode(errors="surrogateescape")
        for path, content in after.items()
        if content != before[path]
    }


def _content(file: Path) -> bytes | None:
    return with_plain_line_ends(file.read_bytes()) if file.is_file() else None


def _installed(package: Path, path: str) -> bytes | None:
    return None if path.startswith("../") else _content(package / path)


def _apply(commit: Commit, checkout: Path, name: str) -> None:
    if not commit.changes:
        return
    patterns = (re.sub(r"[][*?\\]", r"\\\g<0>", change.new) for change in commit.changes)
    options = [f"-p{commit.prefixes}", *(f"--include={pattern}" for pattern in patterns)]
    try:
        git_apply(commit.diff, *options, folder=checkout)
    except Refused as error:
        way_out = "make the diff against the version that is installed"
        if _is_undone_by(commit, options, checkout):
            way_out = "the change is in this TVM already"
        raise UsageError(f"{name} does not apply: {error}; {way_out}") from error


def _is_undone_by(commit: Commit, options: list[str], checkout: Path) -> bool:
    try:
        git_apply(commit.diff, *options, "--reverse", "--check", folder=checkout)
    except Refused:
        return False
    return True


def _check_is_made_at_the_root(patch: Patch, package: Path) -> None:
    """`git diff --relative` in a folder of the package names files that would all be skipped."""
    installed = [f"/{file.relative_to(package)}" for file in package.rglob("*.py")]
    for path in patch.skipped:
        if any(each.endswith(f"/{path}") for each in installed):
            raise UsageError(
                f"{patch.name}: {path} is not below python/tvm/; "
                "make the diff at the root of a TVM checkout"
            )


def _check_needs_nothing_moved_in(patch: Patch, before: bytes, after: bytes) -> None:
    for change in patch.moved_in:
        module = Path(change.new.removesuffix("/__init__.py")).stem
        word = re.compile(rb"\b%s\b" % re.escape(os.fsencode(module)))
        if len(word.findall(after)) > len(word.findall(before)):
            raise UsageError(
                f"{patch.name} makes {change.new} from {change.old}, whose text neither the diff "
                "nor the installed TVM has; write the diff with `git diff --no-renames`"
            )
