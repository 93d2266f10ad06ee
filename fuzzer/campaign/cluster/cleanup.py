"""Clear up after a Ray of our own, even if the driver is killed.

Left alone, Ray's agents outlive their driver by a minute, and its folder stays for good.
This file is also the clean-up's program, so it imports only the standard library.
"""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def descendants(pid: int) -> set[int]:
    found: set[int] = set()
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            children = list(map(int, listing.read_text().split()))
            found.update(children, *map(descendants, children))
    return found


@contextmanager
def watching_over(pids: set[int], folder: Path) -> Iterator[None]:
    handles = []  # unlike an id, a handle never comes to mean another process
    for pid in pids:
        with suppress(OSError):
            handles.append(os.pidfd_open(pid))
    command = [sys.executable, "-I", "-S", __file__, str(folder), *map(str, handles)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=handles, start_new_session=True):
        for handle in handles:
            os.close(handle)
        yield


if __name__ == "__main__":
    sys.stdin.read()  # until the driver closes the pipe, or dies
    for argument in sys.argv[2:]:
        with suppress(OSError):
            signal.pidfd_send_signal(int(argument), signal.SIGKILL)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
