"""Put the guards into a build, on a TVM that takes them."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

import tvm

from ..build import DEFAULT_TARGET
from .guards import before_llvm, with_guards

_works = False


def try_out(module: Any) -> Any:
    """Compile a module that needs guards. They use TVM's IR, which differs between releases."""
    global _works
    with suppress(Exception), before_llvm(with_guards):
        executable = tvm.compile(module, DEFAULT_TARGET)
        _works = True
        return executable
    return tvm.compile(module, DEFAULT_TARGET)


def works() -> bool:
    return _works


def guarded(on_guards: Callable[[], None] = lambda: None) -> AbstractContextManager[None]:
    """Meanwhile, kernels get guards. Most need none, and then `on_guards` is not called."""

    def guard_and_tell(module: Any) -> Any:
        result = None
        try:
            return (result := with_guards(module))
        finally:
            if result is not module:  # also if the guards have raised, which is no fault of TVM
                on_guards()

    return before_llvm(guard_and_tell) if _works else nullcontext()
