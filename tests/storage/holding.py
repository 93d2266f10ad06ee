"""A process that is stopped in the middle of a write."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil

from tests.support import wait_until

HOLDERS = {
    "Mutagraph": "fcntl.flock(lock := open(sys.argv[1] + '-lock', 'a'), fcntl.LOCK_EX)",
    "another program": "(db := sqlite3.connect(sys.argv[1])).execute('BEGIN IMMEDIATE')",
}


@contextmanager
def stopped_holder(db, kind="Mutagraph"):
    program = f"import fcntl, sqlite3, sys; {HOLDERS[kind]}; print(flush=True); input()"
    command = [sys.executable, "-c", program, db]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.readline()
            holder.send_signal(signal.SIGSTOP)
            wait_until(lambda: psutil.Process(holder.pid).status() == psutil.STATUS_STOPPED)
            yield holder
        finally:
            holder.kill()
