"""Run a report's script in a fork of a Python that has imported TVM, which saves seconds each time.

Run by path, this file is that Python. A test marked `cold` runs its scripts as a user does.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

MOST_KEPT = 3  # at about 250 MB each
SUBPROCESS_OF_SCRIPTS = "fuzzer.execute.scripts.subprocess"

_servers = {}  # by Python and environment; the one used last is last
_lock = threading.Lock()


@contextmanager
def shared_pythons():
    with patch(SUBPROCESS_OF_SCRIPTS, SimpleNamespace(**vars(subprocess) | {"run": _run})):
        yield
    while _servers:
        _servers.popitem()[1].communicate()


def start_cold(monkeypatch):
    monkeypatch.setattr(SUBPROCESS_OF_SCRIPTS, subprocess)


def _run(command, *, cwd, env, timeout, **more):
    python, script = command[0], Path(cwd, command[-1]).resolve()
    if "import tvm" not in script.read_text("utf-8"):
        return subprocess.run(command, cwd=cwd, env=env, timeout=timeout, **more)
    key = str(python), frozenset(item for item in env.items() if item[0] != "PYTEST_CURRENT_TEST")
    with _lock, tempfile.NamedTemporaryFile("r", encoding="utf-8", errors="replace") as output:
        server = _servers[key] = _servers.pop(key, None) or _start(python, env)
        if len(_servers) > MOST_KEPT:
            _servers.pop(next(iter(_servers))).communicate()
        print(json.dumps([str(script), output.name, timeout]), file=server.stdin, flush=True)
        if (status := int(server.stdout.readline())) == -signal.SIGALRM:
            raise subprocess.TimeoutExpired(command, timeout)
        return subprocess.CompletedProcess(command, status, output.read())


def _start(python, env):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([python, "-u", "-P", __file__], env=env, text=True, **pipes)


def _serve():
    with suppress(ImportError):  # the script has to meet that itself
        import onnxruntime  # noqa: F401
        import tvm.relax.frontend.onnx  # noqa: F401

    for request in sys.stdin:
        if not (child := os.fork()):
            try:
                os._exit(_exit_status(*json.loads(request)))
            finally:
                os._exit(70)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def _exit_status(script, output, seconds):
    os.chdir(Path(script).parent)
    os.dup2(os.open(output, os.O_WRONLY), 1)
    os.dup2(1, 2)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    code = compile(Path(script).read_bytes(), script, "exec")
    try:
        exec(code, {"__name__": "__main__", "__file__": script})
    except SystemExit as ending:
        if not isinstance(ending.code, str):
            return ending.code or 0
        print(ending.code, file=sys.stderr)
        return 1
    except Exception as error:  # noqa: BLE001 - shown as Python would, without this frame
        frames = error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


if __name__ == "__main__":
    _serve()
