"""The life of a child: answer requests, each within its limits, until it is killed."""

import json
import mmap
import os
import resource
import signal
import socket
import time
import traceback
from types import ModuleType

from . import heap, wire

MAX_LOG_BYTES = 16 << 20
PROGRESS_BYTES = 2048


def serve(engine: ModuleType, channel_fd: int, log_fd: int, progress_fd: int) -> None:
    channel = socket.socket(fileno=channel_fd)
    requests = channel.makefile("rb")
    os.dup2(log_fd, 1)
    os.dup2(log_fd, 2)
    _set_limit(resource.RLIMIT_FSIZE, MAX_LOG_BYTES)
    signal.signal(signal.SIGSEGV, signal.SIG_DFL)  # TVM would spend 20 ms on a backtrace
    heap.fill_fresh_memory()
    os.ftruncate(progress_fd, PROGRESS_BYTES)
    board = mmap.mmap(progress_fd, PROGRESS_BYTES)
    progress: wire.Message = {}

    def announce(**fields: object) -> None:
        """The host reads this only if the call fails, so it costs no message."""
        progress.update(fields)
        board[:] = json.dumps(progress).encode().ljust(PROGRESS_BYTES)

    while True:
        request = wire.receive(requests)
        progress.clear()
        announce()
        if os.lseek(log_fd, 0, os.SEEK_CUR):
            os.ftruncate(log_fd, 0)
            os.lseek(log_fd, 0, os.SEEK_SET)
        _set_limit(resource.RLIMIT_AS, request["memory_bytes"])
        # SIGPROF ends the process. It counts CPU time, so a busy machine cannot fake a timeout.
        signal.setitimer(signal.ITIMER_PROF, request["cpu_seconds"])
        reply: wire.Message
        try:
            reply = {"result": getattr(engine, request["call"])(announce, **request["arguments"])}
        except Exception as error:  # noqa: BLE001 - failures are the data
            reply = {"error": _describe(error)}
        signal.setitimer(signal.ITIMER_PROF, 0)
        reply.update(getattr(engine, "take_counts_and_features", dict)())
        reply["cpu_seconds"] = time.process_time()
        reply["peak_bytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10
        wire.send(channel, reply)


def _set_limit(kind: int, wanted: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    allowed = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
    resource.setrlimit(kind, (allowed, ceiling))


def _describe(error: Exception) -> wire.Message:
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "message": f"{type(error).__name__}: {error}"[:4000],
        "frames": [[frame.filename, frame.lineno or 0, frame.name] for frame in frames],
    }
