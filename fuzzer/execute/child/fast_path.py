"""Compile with TVM's own Relax passes, but build only the kernels that are new, and cheaply.

The VM looks for a kernel in its library and then among the global functions. So each kernel is
registered under its name, and the VM is linked with no library at all. This leans on private
helpers of TVM and skips LLVM's optimiser, which is why the fast path only nominates.

A child that has used this path is changed for good, and never takes the stock path.
"""

from typing import Any

import tvm
import tvm_ffi
from tvm import relax

from . import tracing

CHEAP_TARGET = {"kind": "llvm", "opt-level": 0, "cl-opt": ["-fast-isel:bool=1"]}
CHEAP_PASSES = {"tirx.disable_assert": True}

# The host retires a child that has grown large, which bounds these.
_kernels: dict[Any, Any] = {}
_folding_libraries: dict[Any, Any] = {}


def compile_cheaply(module: Any, target: Any, passes: Any) -> Any:
    tvm.register_global_func("tirx.build", _build_for_folding, override=True)
    with target:
        module = passes(module)
    builder = relax.ExecBuilder()
    kernels = relax.vm_build._filter_tir(relax.vm_build._vmcodegen(builder, module))
    if kernels is not None:
        tracing.note_kernels(kernels)
        _register(kernels)
    return relax.vm_build._vmlink(builder, target)


def _register(kernels: Any) -> None:
    keys = {
        name: tvm_ffi.StructuralKey(kernel.without_attr("global_symbol"))
        for name, kernel in kernels.functions.items()
    }
    new = {key: name for name, key in keys.items() if key not in _kernels}
    if new:
        library = _build(tvm.IRModule({name: kernels[name] for name in new.values()}))
        for key, name in new.items():
            _kernels[key] = library[name.name_hint]
    for name, key in keys.items():
        tvm.register_global_func(name.name_hint, _kernels[key], override=True)


def _build_for_folding(kernel: Any, _target: Any) -> Any:
    """FoldConstant builds and runs kernels of its own, through this global function."""
    key = tvm_ffi.StructuralKey(kernel)
    if key not in _folding_libraries:
        _folding_libraries[key] = _build(kernel)
    return _folding_libraries[key]


def _build(kernels: Any) -> Any:
    with tvm.transform.PassContext(config=CHEAP_PASSES):
        return tvm.tirx.build(kernels, tvm.target.Target(CHEAP_TARGET))
