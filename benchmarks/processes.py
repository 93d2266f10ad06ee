"""What a campaign's processes use."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from fuzzer.campaign.messages import Batch
from fuzzer.vocabulary import Activity

WORK = [each for each in Activity if each not in (Activity.DRIVER, Activity.OTHER)]


def work_seconds(batch: Batch) -> float:
    """The CPU time of its tests and triage, without start-up or the driver's."""
    return sum(batch.counts.get(f"cpu {each}", 0) for each in WORK)


def cpu_seconds_below(process: psutil.Process) -> float:
    """With that of the children which they have waited for."""
    return _total(process.children(recursive=True), lambda each: sum(each.cpu_times()[:4]))


def memory_bytes(process: psutil.Process) -> float:
    """Of a process and all below it. A page that several share counts once."""
    family = [process, *process.children(recursive=True)]
    return _total(family, lambda each: each.memory_full_info().pss)


def largest_worker_bytes(driver: psutil.Process) -> float:
    largest = 0.0
    for each in driver.children(recursive=True):
        with suppress(psutil.Error):
            if " ".join(each.cmdline()).startswith("ray::Worker"):
                largest = max(largest, memory_bytes(each))
    return largest


def bytes_in(*paths: Path) -> int:
    total = 0
    for file in (each for path in paths for each in (path, *path.rglob("*"))):
        with suppress(OSError):
            total += file.lstat().st_size
    return total


def _total(processes: Iterable[psutil.Process], figure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for each in processes:
        with suppress(psutil.Error):  # it has ended since it was listed
            total += figure(each)
    return total
