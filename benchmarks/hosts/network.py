"""Hosts on one machine, set up as Compose does: a name each, a bridge, and no way out."""

import os
import secrets
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

ROLE = Path(__file__).parents[2] / "docker/role"
PRIVATE = Path("/run")  # a fresh tmpfs, whose short name suits Ray's sockets
OWN = PRIVATE / "own"  # another folder on each host
# All that runs below this ends with its first process.
OWN_PROCESSES = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc"]


def enter_own_namespaces() -> None:
    """Start this program again as the first process of them, unless it is that already."""
    if os.getpid() != 1 or "MUTAGRAPH_IS_ENCLOSED" not in os.environ:
        command = [*OWN_PROCESSES, "--map-root-user", "--net", *sys.orig_argv]
        os.execvpe(command[0], command, os.environ | {"MUTAGRAPH_IS_ENCLOSED": "1"})


def connect(names: Sequence[str]) -> None:
    _run(f"mount -t tmpfs tmpfs {PRIVATE}", f"mkdir {OWN}", "ip link add bridge0 up type bridge")
    addresses = {name: f"10.99.0.{number}" for number, name in enumerate(names, 2)}
    for name, address in addresses.items():
        _run(
            f"ip netns add {name}",
            f"ip link add {name} up master bridge0 type veth peer name eth0 netns {name}",
            f"ip -n {name} address add {address}/24 dev eth0",
            f"ip -n {name} link set eth0 up",
            f"ip -n {name} link set lo up",
        )
    known = {"localhost": "127.0.0.1", **addresses}
    (PRIVATE / "hosts").write_text("".join(f"{at} {name}\n" for name, at in known.items()))
    _run(f"mount --bind {PRIVATE}/hosts /etc/hosts")


def cluster_environment(commands: Path) -> dict[str, str]:
    return os.environ | {
        "PATH": os.pathsep.join(
            [str(commands), str(Path(sys.executable).parent), os.environ["PATH"]]
        ),
        "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache")),
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1",  # or each takes 127.0.0.1 for its address
    }


class Host:
    """It runs one role, and keeps its files from one boot to the next."""

    def __init__(self, name: str, role: list[str], environment: dict[str, str], log: Path) -> None:
        self.name, self._role, self.log = name, role, log
        (PRIVATE / name).mkdir()
        self._environment = environment | dict.fromkeys(["HOME", "TMPDIR", "RAY_TMPDIR"], str(OWN))
        self.boot()

    def boot(self) -> None:
        script = f'hostname $0 && mount --bind {PRIVATE}/$0 {OWN} && exec "$@"'
        named = ["--uts", "sh", "-c", script, self.name]
        command = ["ip", "netns", "exec", self.name, *OWN_PROCESSES, *named, str(ROLE), *self._role]
        with self.log.open("a") as log:
            self._process = subprocess.Popen(command, env=self._environment, stdout=log, stderr=log)

    def processes(self, named: str = "") -> list[psutil.Process]:
        """The role comes first."""
        found = []
        for each in psutil.Process(self._process.pid).children(recursive=True):
            with suppress(psutil.Error):
                found += [each] * (named in " ".join(each.cmdline()[:3]))
        return found

    def shut_down(self, grace_seconds: float) -> int:
        with suppress(subprocess.TimeoutExpired):
            self.processes()[0].terminate()
            return self._process.wait(grace_seconds)
        return self.switch_off()

    def switch_off(self) -> int:
        self._process.kill()
        return self._process.wait()

    def set_link(self, state: str) -> None:
        _run(f"ip link set {self.name} {state}")


def send(number: int, processes: Iterable[psutil.Process]) -> None:
    for each in processes:
        with suppress(psutil.Error):
            each.send_signal(number)


def _run(*commands: str) -> None:
    for command in commands:
        subprocess.run(command.split(), check=True)
