"""`git apply`, with the same result on every machine."""

import os
import subprocess
from pathlib import Path

from fuzzer.errors import MutagraphError

# With these, and with no home, git finds no repository, no configuration and no attributes.
_ISOLATED = {
    "GIT_DIR": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ATTR_NOSYSTEM": "1",
    "LC_ALL": "C",
}
_USERS_OWN = ("GIT_", "HOME", "XDG_CONFIG_HOME")


class Refused(Exception):
    """Its text is git's first complaint."""


def git_apply(diff: bytes, *options: str, folder: Path | None = None) -> bytes:
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(_USERS_OWN)}
    try:
        done = subprocess.run(
            ["git", "apply", "--whitespace=nowarn", "--unidiff-zero", *options],
            input=diff,
            cwd=folder,
            env=inherited | _ISOLATED,
            capture_output=True,
        )
    except FileNotFoundError as error:
        raise MutagraphError("--patch needs git, and there is none on PATH; install it") from error
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        complaints = (line.partition(": ")[2] for line in lines if not line.startswith("warning"))
        raise Refused(next(complaints, f"git ended with status {done.returncode}"))
    return done.stdout
