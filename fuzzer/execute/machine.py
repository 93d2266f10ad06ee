"""Tell a fault of the machine from a fault of the engine that runs on it."""

import errno
import os
import select
import signal
import socket
from collections import Counter

import psutil

# A program brings these on itself. Any other signal comes from outside.
OWN_SIGNALS = {
    signal.SIGSEGV,
    signal.SIGBUS,
    signal.SIGABRT,
    signal.SIGFPE,
    signal.SIGILL,
    signal.SIGTRAP,
    signal.SIGSYS,
}
# Python, LLVM and the C++ compiler all quote the C library.
_SHORTAGES = [
    *map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)),
    *map(os.strerror, (errno.EMFILE, errno.EAGAIN)),
    "File size limit exceeded",
    "No usable temporary directory",
    "Killed signal terminated program",
]
_POLL_MS = 1000


class Disturbed(Exception):
    """A call says nothing about the engine, since the machine has got in its way."""


def check_for_a_shortage(message: str) -> None:
    if shortage := next((each for each in _SHORTAGES if each in message), None):
        raise Disturbed(f"{shortage}; check the temporary folder (TMPDIR) and `ulimit -a`")


def answers(pid: int, channel: socket.socket, wall_seconds: float) -> bool:
    """Wait for a child's reply or its death. False if it sleeps for `wall_seconds` instead.

    The child's state is polled each second. The clock would also count the time for which the
    machine is suspended, or too busy to run the child.
    """
    poll = select.poll()
    poll.register(channel, select.POLLIN)
    seconds: Counter[str] = Counter()
    while not poll.poll(_POLL_MS):
        try:
            seconds[psutil.Process(pid).status()] += 1
        except psutil.NoSuchProcess:
            return True
        if seconds[psutil.STATUS_SLEEPING] >= wall_seconds:
            return False
        if seconds[psutil.STATUS_STOPPED] >= wall_seconds:
            raise Disturbed("something has stopped its process")
    return True
