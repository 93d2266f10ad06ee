"""Compile with TVM's own Relax passes, but take the kernels from our cache.

The VM looks for a kernel in its library and then among the global functions. So each kernel is
registered under its name, and the VM is linked with no library at all. This leans on private
helpers of TVM and skips LLVM's optimiser, which is why the fast path only nominates.

A child that has used this path is changed for good, and never takes the stock path.
"""

from functools import cache, lru_cache
from typing import Any

import tvm
import tvm_ffi
from tvm import relax

from ... import build_text
from ...build import DEFAULT_TARGET, Build
from . import kernels

PROGRAMS_KEPT = 256


def load(module: Any, build: Build, is_cached: bool) -> Any:
    """A virtual machine that is ready to call. Models that differ often import to one module."""
    kernels.counts["program lookups"] += 1
    is_scheduled = any(step.is_scheduling for step in build.steps)
    return (_load if is_cached else _load.__wrapped__)(
        tvm_ffi.StructuralKey(module), build_text.relax_pipeline(build), is_scheduled
    )


def forget_programs() -> None:
    _load.cache_clear()


@lru_cache(PROGRAMS_KEPT)
def _load(key: Any, pipeline: str, is_scheduled: bool) -> Any:
    kernels.counts["program misses"] += 1
    target, passes = _prepared(pipeline)
    with target:
        module = passes(key.key)
    kernels.lent_for_folding.clear()
    builder = relax.ExecBuilder()
    own = relax.vm_build._filter_tir(relax.vm_build._vmcodegen(builder, module))
    if own is not None:
        for name, function in kernels.functions(own, is_scheduled).items():
            tvm.register_global_func(name, function, override=True)
    # A pool could hand a kernel the right answer, left over from an earlier test.
    return relax.VirtualMachine(relax.vm_build._vmlink(builder, target).mod, tvm.cpu(), "naive")


@cache
def take_over_folding() -> None:
    tvm.register_global_func("tirx.build", kernels.build_for_folding, override=True)


@cache
def _prepared(pipeline: str) -> tuple[Any, Any]:
    target = tvm.target.Target(DEFAULT_TARGET)
    return target, eval(pipeline, {"relax": relax, "target": target})
