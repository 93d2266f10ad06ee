"""The one way in which files get into a user's folder.

A folder's manifest has the hash of each file that Mutagraph wrote there. Only a file that still has
its hash is ever replaced or deleted, and no link is ever followed.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from fuzzer.errors import UsageError
from storage.saving import save

MANIFEST = ".mutagraph"
PRIVATE_SUFFIX = "-private"
_HEADER = "# Mutagraph replaces these files, unless they have been changed."
_CACHES = ("__pycache__", ".pytest_cache")  # which running a report's tests leaves behind

Files = Mapping[str, bytes]  # by their paths within a folder


def private_folder(folder: Path) -> Path:
    """For what is not to be posted. It lies beside the folder that is."""
    return folder.with_name(folder.name + PRIVATE_SUFFIX)


def is_replaceable(folder: Path) -> bool:
    """Whether it and its private folder hold nothing but what Mutagraph wrote, as it wrote it."""
    return all(_is_replaceable(each) for each in (folder, private_folder(folder)))


def write_folders(folder: Path, public: Files, private: Files) -> None:
    """In place of all that Mutagraph wrote there before."""
    folders = {folder: public, private_folder(folder): private}
    for each, files in folders.items():
        if obstacle := next(_obstacles(each, files), None):
            raise UsageError(
                f"{obstacle}: Mutagraph did not write this, or it has been changed since; "
                "run the command again, and it writes to a new folder"
            )
    for each, files in folders.items():
        _write(each, files)


def _is_replaceable(folder: Path) -> bool:
    if (listed := _listed(folder)) is None:
        return False
    return all(_is_unchanged(folder, name, listed) for name in _contents(folder))


def _obstacles(folder: Path, files: Files) -> Iterator[Path]:
    """What would have to be overwritten, or would stay behind as a part of another report."""
    if (listed := _listed(folder)) is None:
        yield from [folder] if files else []
        return
    new, old_names = _entries(files), {name for _, name in listed}
    kept = {name for _, name in listed & new}
    for name in _contents(folder):
        is_in_the_way = name in old_names or any(_overlap(name, each) for each in files)
        if is_in_the_way and name not in kept and not _is_unchanged(folder, name, listed):
            yield folder / name


def _write(folder: Path, files: Files) -> None:
    listed, new = _listed(folder), _entries(files)
    if listed is None or not (listed or new):
        return
    old = {
        name: (_hash_of_file(folder / name), name)
        for name in _contents(folder)
        if _is_unchanged(folder, name, listed)
    }
    folder.mkdir(parents=True, exist_ok=True)
    _save_manifest(folder, {*old.values(), *new})  # so that an interruption disowns no file
    for name, entry in old.items():
        if entry not in new:
            _delete(folder, name)
    for name, content in files.items():
        if not os.path.lexists(file := folder / name):
            file.parent.mkdir(parents=True, exist_ok=True)
            save(file, content)
    if files:
        _save_manifest(folder, new)
    else:
        _delete(folder.parent, f"{folder.name}/{MANIFEST}")


def _delete(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if not any((folder / parent).iterdir()):
            (folder / parent).rmdir()


def _contents(folder: Path, within: str = "") -> Iterator[str]:
    """Its files, links and empty folders, but not its manifest. No link is entered."""
    for entry in sorted(folder.iterdir()) if folder.exists() else ():
        name = within + entry.name
        if entry.is_symlink() or not entry.is_dir() or not any(entry.iterdir()):
            yield from [name] if name != MANIFEST else []
        elif entry.name not in _CACHES:
            yield from _contents(entry, f"{name}/")


def _overlap(one: str, other: str) -> bool:
    return Path(one).is_relative_to(other) or Path(other).is_relative_to(one)


def _is_unchanged(folder: Path, name: str, listed: set[tuple[str, str]]) -> bool:
    file = folder / name
    is_listed = any(name == each for _, each in listed)
    return is_listed and _is_a_file(file) and (_hash_of_file(file), name) in listed


def _is_a_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _hash_of_file(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _entries(files: Files) -> set[tuple[str, str]]:
    return {(hashlib.sha256(content).hexdigest(), name) for name, content in files.items()}


def _listed(folder: Path) -> set[tuple[str, str]] | None:
    """Each file's hash and name. None if something else has the folder's name or the manifest's."""
    if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
        return None
    if not os.path.lexists(manifest := folder / MANIFEST):
        return set()
    lines = manifest.read_text("utf-8", "replace").splitlines() if _is_a_file(manifest) else []
    entries = (line.partition("  ") for line in lines[1:])
    return {(digest, name) for digest, _, name in entries} if lines[:1] == [_HEADER] else None


def _save_manifest(folder: Path, entries: set[tuple[str, str]]) -> None:
    lines = (f"{digest}  {name}" for digest, name in sorted(entries, key=lambda each: each[::-1]))
    save(folder / MANIFEST, "\n".join([_HEADER, *lines, ""]))
