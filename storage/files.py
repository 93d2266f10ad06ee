"""The database's file, those beside it, and their disk."""

import os
from pathlib import Path

LEAST_ROOM_BYTES = 1 << 20  # a write that fails gives back what it had taken


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}-{suffix}")


def is_read_only(path: Path) -> bool:
    """The folder counts too, since even a reader of a WAL database makes files in it."""
    return path.exists() and not all(os.access(p, os.W_OK) for p in (path, path.resolve().parent))


def has_rows_in_wal(path: Path) -> bool:
    try:
        return beside(path, "wal").stat().st_size > 0
    except FileNotFoundError:  # the last connection removes it at any moment
        return False


def is_on_full_disk(path: Path) -> bool:
    disk = os.statvfs(path.resolve().parent)
    is_out_of_files = disk.f_files > 0 and disk.f_favail == 0
    return is_out_of_files or disk.f_bavail * disk.f_frsize < LEAST_ROOM_BYTES
