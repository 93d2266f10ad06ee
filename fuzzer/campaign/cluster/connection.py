"""Connect to Ray: one of our own, which keeps to loopback, or a cluster. Neither calls anybody."""

import logging
import os
import re
import secrets
import site
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import psutil

from fuzzer.campaign.cluster import cleanup
from fuzzer.errors import MutagraphError, UsageError, first_line

# Ray reads some of these as it is imported, so nothing may import it before they are set.
QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",  # or `uv run` copies the folder, database and all
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Even idle, Ray logs some 90 MB a day.
    "RAY_ROTATION_MAX_BYTES": str(4 << 20),
    "RAY_ROTATION_BACKUP_COUNT": "1",
}
# Despite its name: take 127.0.0.1, instead of asking for a route to a public address.
LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
OBJECT_STORE_BYTES = 1 << 30
MAX_TEMP_PATH_BYTES = 43  # Ray puts Unix sockets deep below it
START_ATTEMPTS = 2  # start-up can time out on a busy machine
CONNECT_SECONDS = 10
DEFAULT_PORT = 6379
_TOKEN = secrets.token_hex(32)  # Ray reads it once in the life of a process


@contextmanager
def local_ray(cpus: int) -> Iterator[None]:
    fits = len(os.fsencode(tempfile.gettempdir() + "/mutagraph-12345678")) <= MAX_TEMP_PATH_BYTES
    root, before = None if fits else "/tmp", psutil.Process().children(recursive=True)
    with (
        tempfile.TemporaryDirectory("", "mutagraph-", root, ignore_cleanup_errors=True) as folder,
        ExitStack() as after_ray,
        _ray(on_loopback=True, RAY_AUTH_TOKEN=_TOKEN),
    ):
        _start(Path(folder), cpus)
        started = set(psutil.Process().children(recursive=True)).difference(before)
        after_ray.enter_context(cleanup.watching_over(started, Path(folder)))
        yield


@contextmanager
def cluster_ray(address: str) -> Iterator[None]:
    with _ray(on_loopback=address.startswith(("127.", "localhost:", "[::1]"))):
        import ray

        try:
            ray.init(address=address, log_to_driver=False, logging_level=logging.CRITICAL)
        except Exception as error:  # Ray raises all kinds
            raise MutagraphError(
                f"cannot join Ray at {address}: {first_line(error)[:200]} "
                "(`fuzz` has to run on one of its nodes, with its RAY_AUTH_TOKEN)"
            ) from error
        yield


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


@contextmanager
def _ray(on_loopback: bool, **more_settings: str) -> Iterator[None]:
    with patch.dict(os.environ, QUIET | more_settings | (LOOPBACK_ONLY if on_loopback else {})):
        import ray
        from ray._private import ray_constants

        if ray.is_initialized():
            raise MutagraphError("this process is connected to a Ray already")
        # Ray read the variable once: in an earlier call, or as our caller imported it.
        ray_constants.ENABLE_RAY_CLUSTER = ray_constants.env_bool(*LOOPBACK_ONLY, default=True)
        try:
            # Whatever `log_to_driver` says, Ray prints a worker's death to stdout, into our JSON.
            with patch("ray._private.worker.print_to_stdstream", lambda *_, **__: None):
                yield
        finally:
            ray.shutdown()


def _start(folder: Path, cpus: int) -> None:
    import ray

    # Ray's head probes the clouds' metadata addresses unless it finds this file at home.
    (folder / "ray_bootstrap_config.yaml").write_text("{}\n")
    with patch.dict(os.environ, HOME=str(folder), PYTHONUSERBASE=site.getuserbase()):
        for attempts_left in reversed(range(START_ATTEMPTS)):
            try:
                ray.init(
                    address="local",
                    num_cpus=cpus,
                    num_gpus=0,
                    resources={"TPU": 0},  # or it asks Google's metadata service
                    object_store_memory=OBJECT_STORE_BYTES,
                    include_dashboard=False,
                    log_to_driver=False,
                    logging_level=logging.CRITICAL,
                    _temp_dir=str(folder),
                )
                return
            except Exception as error:  # Ray raises plain Exception when it times out
                ray.shutdown()
                if not attempts_left:
                    raise MutagraphError(f"Ray did not start: {first_line(error)}") from error
