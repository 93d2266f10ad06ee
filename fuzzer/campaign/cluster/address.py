"""The address of a cluster, as the user types it."""

import re
import socket

from fuzzer.errors import MutagraphError, UsageError

CONNECT_SECONDS = 10
DEFAULT_PORT = 6379


def answering(typed: str) -> str:
    """The head's HOST:PORT, or `auto`. Ray itself would try a wrong one for many minutes."""
    if (address := typed.strip()).lower() == "auto":
        return "auto"
    parts = re.fullmatch(r"([\w.-]+|\[[\da-fA-F:]+\])(?::(\d{1,5}))?", address)
    if parts is None or int(parts[2] or 0) >= 1 << 16:
        raise UsageError(
            f"--address takes the HOST:PORT of Ray's head, or auto, and not {address!r}; "
            "from outside the cluster, use `ray job submit`"
        )
    host, port = parts[1], int(parts[2] or DEFAULT_PORT)
    try:
        socket.create_connection((host.strip("[]"), port), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise MutagraphError(f"no Ray answers at {host}:{port}: {error}") from error
    return f"{host}:{port}"
