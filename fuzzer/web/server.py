"""Run the web page."""

import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from fuzzer import api
from fuzzer.web.app import make_app
from fuzzer.web.query import is_made


def run_server(db: Path, host: str, port: int, announce: Callable[[str], None]) -> None:
    """The database need not exist yet: the page may be started before the campaign."""
    if is_made(db):
        api.status(db)  # refuses a file that is not ours
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise api.UsageError(
            f"cannot listen on {host}:{port}: {error.strerror}; pass another --host or --port"
        ) from error
    with listener, api.drafting(db) as files, suppress(KeyboardInterrupt):
        address, port = listener.getsockname()[:2]
        name = f"[{host}]" if ":" in host else host
        # A page elsewhere must not read this one by pointing a name of its own at loopback.
        is_private = ipaddress.ip_address(address).is_loopback
        hosts = [name, "localhost", "127.0.0.1", "[::1]"] if is_private else ["*"]
        config = uvicorn.Config(make_app(db, files, hosts), log_level="warning")
        announce(f"http://{name}:{port}/")
        uvicorn.Server(config).run([listener])
