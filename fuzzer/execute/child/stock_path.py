"""Compile as a user does."""

import shutil
from typing import Any

import tvm
from tvm import relax

from .schedules import Refusal
from .temporary import temporary_folder


def load(
    module: Any, pipeline: str, target: Any, options: dict[str, Any], is_exported: bool
) -> Any:
    """A virtual machine that is ready to call. `tvm.compile` is `relax.build` with no options."""
    executable = relax.build(module, target, relax_pipeline=passes(pipeline, target), **options)
    if not is_exported:
        return machine_of(executable)
    if not (shutil.which("g++") or shutil.which("clang++")):
        raise Refusal("export_library needs a C++ compiler")
    with temporary_folder() as folder:
        executable.export_library(f"{folder}/model.so")
        return relax.VirtualMachine(tvm.runtime.load_module(f"{folder}/model.so"), tvm.cpu())


def passes(pipeline: str, target: Any) -> Any:
    is_fused = pipeline == "fused"
    return relax.get_default_pipeline(target) if is_fused else relax.get_pipeline("default")


def machine_of(executable: Any, allocator: str = "pooled") -> Any:
    # Given the executable itself, the VM would call a C compiler when there are no kernels in it.
    return relax.VirtualMachine(executable.mod, tvm.cpu(), allocator)
