"""Connect to Ray: one of our own, which keeps to loopback, or a cluster."""

import logging
import os
import site
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psutil
import ray

from fuzzer.campaign.cluster import cleanup
from fuzzer.campaign.cluster.exchange import RayIsAway
from fuzzer.errors import first_line

OBJECT_STORE_BYTES = 1 << 30
MAX_TEMP_PATH_BYTES = 43  # Ray puts Unix sockets deep below it
START_ATTEMPTS = 3  # start-up can time out on a busy machine


@contextmanager
def local_ray(cpus: int) -> Iterator[Path]:
    """Gives the log to which a worker writes until it has joined Ray."""
    fits = len(os.fsencode(tempfile.gettempdir() + "/mutagraph-12345678")) <= MAX_TEMP_PATH_BYTES
    root = None if fits else "/tmp"
    with (
        tempfile.TemporaryDirectory("", "mutagraph-", root, ignore_cleanup_errors=True) as folder,
        ExitStack() as ending,
    ):
        _start(Path(folder), cpus)
        started = psutil.Process().children(recursive=True)
        ending.enter_context(cleanup.watching_over(started, Path(folder)))
        ending.callback(ray.shutdown)
        yield Path(folder, "session_latest/logs/raylet.err")


@contextmanager
def cluster_ray(address: str) -> Iterator[None]:
    try:
        _init(address)
    except Exception as error:  # Ray raises all kinds
        raise RayIsAway(
            f"cannot join Ray at {address}: {first_line(error)[:200]} "
            "(`fuzz` has to run on one of its nodes, with its RAY_AUTH_TOKEN)"
        ) from error
    try:
        yield
    finally:
        ray.shutdown()


def _init(address: str, **options: Any) -> None:
    # For any job but a client's, Ray puts the current folder first on every worker's path.
    job = ray.job_config.JobConfig(_client_job=True)
    ray.init(
        address, job_config=job, log_to_driver=False, logging_level=logging.CRITICAL, **options
    )


def _start(folder: Path, cpus: int) -> None:
    # Ray's head probes the clouds' metadata addresses unless it finds this file at home.
    (folder / "ray_bootstrap_config.yaml").write_text("{}\n")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=str(folder))
    for attempts_left in reversed(range(START_ATTEMPTS)):
        try:
            _init(
                "local",
                num_cpus=cpus,
                num_gpus=0,
                resources={"TPU": 0},  # or it asks Google's metadata service
                object_store_memory=OBJECT_STORE_BYTES,
                include_dashboard=False,
                _temp_dir=str(folder),
            )
            return
        except Exception as error:  # Ray raises plain Exception when it times out
            ray.shutdown()
            if not attempts_left:
                raise RayIsAway(f"Ray did not start: {first_line(error)}") from error
