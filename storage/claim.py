"""The claim that a running campaign has on its database. The kernel lifts it when that ends."""

import fcntl
import os
import socket
from pathlib import Path
from typing import IO

from storage.files import beside
from storage.locks import try_lock


def take(path: Path) -> IO[str] | str:
    """Return the claim's file, to be kept open, or else the name of the process that holds it."""
    claim = beside(path, "campaign").open("a")
    while not try_lock(claim, fcntl.LOCK_EX):  # `holder` takes the lock for a moment too
        if (other := holder(path)) is not None:
            claim.close()
            return other
    claim.truncate(0)
    print(f"process {os.getpid()} on {socket.gethostname()}", file=claim, flush=True)
    return claim


def holder(path: Path) -> str | None:
    if not beside(path, "campaign").exists():
        return None
    with beside(path, "campaign").open() as claim:
        return None if try_lock(claim, fcntl.LOCK_SH) else claim.read().strip()
