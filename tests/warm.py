"""Keep TVM and ONNX Runtime imported from one `Engines` to the next, for all tests of a process.

Closing a sandbox ends its children as usual, but its warm parent waits here for the next sandbox
with the same Python, engine, options and environment. A test marked `cold` starts its own.
"""

import os
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from socket import socket
from subprocess import Popen
from weakref import WeakKeyDictionary

import pytest

from fuzzer.execute.sandbox import Sandbox

MOST_KEPT = 12  # at about 200 MB each
# Each takes a third of a second, and depends only on what the parent has imported.
ASKED_ONCE = {"identify", "identify_libraries", "describe_importer"}

_start_parent, _call, _close = Sandbox._start_parent, Sandbox.call, Sandbox.close


@dataclass
class _Parent:
    key: tuple
    options: set[str]
    process: Popen
    control: socket
    cpu_seconds: float

    def end(self):
        self.control.close()
        self.process.kill()
        self.process.wait()


_idle: list[_Parent] = []  # the one used last is last
_answers = WeakKeyDictionary()  # by the process of a parent
_lock = threading.Lock()


@contextmanager
def shared_parents():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Sandbox, "_start_parent", _take_or_start)
        patch.setattr(Sandbox, "call", _recall_or_call)
        patch.setattr(Sandbox, "close", _keep_or_close)
        yield
    while _idle:
        _idle.pop().end()


def start_cold(monkeypatch):
    monkeypatch.setattr(Sandbox, "_start_parent", _start_parent)


def _take_or_start(sandbox):
    environment = {item for item in os.environ.items() if item[0] != "PYTEST_CURRENT_TEST"}
    sandbox.warm_key = sandbox._python, sandbox._engine, environment
    sandbox.warm_options = set(sandbox._options)
    with _lock:
        # A parent that is ready for coverage serves any sandbox: only a child switches it on.
        alike = (each for each in _idle if each.key == sandbox.warm_key)
        parent = next((each for each in alike if each.options >= sandbox.warm_options), None)
        if parent:
            _idle.remove(parent)
    if parent is None:
        _start_parent(sandbox)
        return
    sandbox._parent, sandbox._control, sandbox._ready = parent.process, parent.control, True
    sandbox.warm_options, sandbox._cpu_of_parent = parent.options, parent.cpu_seconds
    sandbox._cpu_of_earlier_parents -= parent.cpu_seconds


def _recall_or_call(sandbox, name, /, *arguments, **named):
    if name not in ASKED_ONCE:
        return _call(sandbox, name, *arguments, **named)
    answers = _answers.setdefault(sandbox._parent, {})
    if name not in answers:
        answers[name] = _call(sandbox, name, *arguments, **named)
    return answers[name]


def _keep_or_close(sandbox):
    if sandbox._parent is None:  # closed before
        return
    for lane in list(sandbox._lanes):
        sandbox._retire(lane)
    if not (hasattr(sandbox, "warm_key") and sandbox._ready and sandbox._parent.poll() is None):
        _close(sandbox)
        return
    parent = _Parent(
        sandbox.warm_key,
        sandbox.warm_options,
        sandbox._parent,
        sandbox._control,
        sandbox._cpu_of_parent,
    )
    sandbox._parent = sandbox._control = None  # so that any use after this fails
    with _lock:
        _idle.append(parent)
        if len(_idle) > MOST_KEPT:
            _idle.pop(0).end()
