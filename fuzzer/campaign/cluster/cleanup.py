"""Clear up after a Ray of our own, even if the driver is killed.

Left alone, Ray's agents outlive their driver by a minute, and its folder stays for good.
This file is also the program that does it, so it imports nothing of Mutagraph.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


@contextmanager
def watching_over(processes: Iterable[psutil.Process], folder: Path) -> Iterator[None]:
    command = [sys.executable, "-P", __file__, str(folder), *(str(p.pid) for p in processes)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        yield


if __name__ == "__main__":
    # Looked up now, so that psutil can tell if an id has come to mean another process.
    watched = [process for process in psutil.process_iter() if str(process.pid) in sys.argv[2:]]
    sys.stdin.read()  # until the driver closes the pipe, or dies
    for process in watched:
        with suppress(psutil.Error):
            process.kill()
    shutil.rmtree(sys.argv[1], ignore_errors=True)
