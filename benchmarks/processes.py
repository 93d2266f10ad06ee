"""What a campaign's processes use, read from /proc."""

import os
from contextlib import suppress
from pathlib import Path

from fuzzer.campaign.cluster.cleanup import descendants


def cpu_seconds_below(pid: int) -> float:
    """With that of the children which they have waited for."""
    ticks = 0
    for each in descendants(pid):
        with suppress(OSError):
            ticks += sum(map(int, _read(each, "stat").rpartition(") ")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def memory_bytes(pid: int) -> int:
    """Of a process and all below it. A page that several share counts once."""
    kilobytes = 0
    for each in {pid, *descendants(pid)}:
        with suppress(OSError, IndexError):
            kilobytes += int(_read(each, "smaps_rollup").split("Pss:")[1].split()[0])
    return kilobytes << 10


def workers_below(pid: int) -> list[int]:
    found = []
    for each in descendants(pid):
        with suppress(OSError):
            found += [each] * _read(each, "cmdline").startswith("ray::Worker")
    return found


def bytes_in(*paths: Path) -> int:
    total = 0
    for file in (each for path in paths for each in (path, *path.rglob("*"))):
        with suppress(OSError):
            total += file.lstat().st_size
    return total


def _read(pid: int, name: str) -> str:
    return Path(f"/proc/{pid}/{name}").read_text()
