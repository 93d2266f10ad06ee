"""Locks on files, and the processes that hold them."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import IO

COMMAND_CHARACTERS = 120


def try_lock(file: IO[str], kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def holders(file: Path, only_writers: bool = False) -> str:
    """Describe the processes that have a lock on this file, as the kernel lists them."""
    inode = file.stat().st_ino
    # As in "1: FLOCK ADVISORY WRITE 6240 fe:00:2146369 0 EOF". One who waits has "->" in front.
    locks = (line.split()[1:] for line in Path("/proc/locks").read_text().splitlines())
    pids = {
        int(pid)
        for kind, _, mode, pid, place, *_ in locks
        if kind != "->" and place.endswith(f":{inode}") and (mode == "WRITE" or not only_writers)
    }
    named = [_described(pid) for pid in sorted(pids) if pid > 0 and pid != os.getpid()]
    return " and ".join(named) or "a process that cannot be seen from here"


def _described(pid: int) -> str:
    import psutil  # most commands never wait

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        words = [Path(word).name for word in process.cmdline()]
        command = " ".join(" ".join(words).split())[:COMMAND_CHARACTERS]
        if process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
            return f"process {pid} ({command}; it is stopped, and `kill -CONT {pid}` resumes it)"
        return f"process {pid} ({command})"
    return f"process {pid}"
