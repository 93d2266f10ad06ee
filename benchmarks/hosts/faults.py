"""What can befall a host. Each fault lasts for its `with` block."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from benchmarks.hosts.network import Host, send

GRACE_SECONDS = 30  # as in compose.yaml

Fault = Callable[[Host], AbstractContextManager[None]]


@contextmanager
def _power_cut(host: Host) -> Iterator[None]:
    host.switch_off()
    yield
    host.boot()


@contextmanager
def _reboot(host: Host) -> Iterator[None]:
    host.shut_down(GRACE_SECONDS)
    yield
    host.boot()


@contextmanager
def _lost_link(host: Host) -> Iterator[None]:
    host.set_link("down")
    yield
    host.set_link("up")


@contextmanager
def _freeze(host: Host) -> Iterator[None]:
    send(signal.SIGSTOP, frozen := host.processes())
    yield
    send(signal.SIGCONT, frozen)


@contextmanager
def _killed(program: str, host: Host) -> Iterator[None]:
    if not (found := host.processes(program)):
        raise LookupError(f"{host.name} runs no {program}")
    send(signal.SIGKILL, found)
    yield


def faults_of(role: str) -> dict[str, Fault]:
    program = {"head": "gcs_server", "worker": "ray::Worker", "driver": "cluster.gateway"}[role]
    return {
        "power cut": _power_cut,
        "reboot": _reboot,
        "lost link": _lost_link,
        "freeze": _freeze,
        "raylet killed": partial(_killed, "raylet/raylet"),
        f"{program} killed": partial(_killed, program),
    }
