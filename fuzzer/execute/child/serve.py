"""The life of a child: answer requests, each within its limits, until it is killed."""

import ctypes
import os
import resource
import signal
import time
import traceback
from multiprocessing.connection import Connection
from types import ModuleType

from . import wire

M_TRIM_THRESHOLD, M_MMAP_MAX, M_PERTURB = -1, -4, -6
MAX_LOG_BYTES = 16 << 20


def serve(engine: ModuleType, channel_fd: int, log_fd: int) -> None:
    channel = Connection(channel_fd)
    os.dup2(log_fd, 1)
    os.dup2(log_fd, 2)
    _set_limit(resource.RLIMIT_FSIZE, MAX_LOG_BYTES)
    mallopt = ctypes.CDLL(None).mallopt
    # Fresh memory is filled with a pattern, so an output that is never written cannot pass as 0.
    mallopt(M_PERTURB, 0x80)
    # Filling touches every page, so reuse freed ones instead of asking the kernel again.
    mallopt(M_MMAP_MAX, 0)
    mallopt(M_TRIM_THRESHOLD, 1 << 30)

    def announce(**progress: object) -> None:
        wire.send(channel, {"progress": progress})

    while True:
        request = wire.receive(channel)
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
