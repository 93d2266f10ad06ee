"""ONNX's node tests as seeds. The wheel ships the code that makes them, so they are cached."""

import importlib
import pkgutil
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from platformdirs import user_cache_path

from storage.saving import written_whole

CACHE_FORMAT = 1
MAX_INPUT_BYTES = 1 << 16

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class NodeTest:
    name: str
    model: bytes
    inputs: tuple[bytes, ...]  # TensorProtos, by position


def node_tests(progress: Progress, cache_folder: Path | None = None) -> list[NodeTest]:
    """The tests of standard operators on small tensors. `progress` is told (done, total)."""
    folder = cache_folder or user_cache_path("mutagraph")
    cache = folder / f"node-tests-{CACHE_FORMAT}-onnx-{onnx.__version__}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        return _read(cache)
    tests = _collect(progress)
    with suppress(OSError):  # a home that cannot be written only makes the next start slower
        _write(tests, cache)
    return tests


def _collect(progress: Progress) -> list[NodeTest]:
    from onnx.backend.test.case import node  # slow to import, and a warm cache does without

    modules = [module.name for module in pkgutil.iter_modules(node.__path__)]
    with warnings.catch_warnings(action="ignore"):
        for done, module in enumerate(modules, 1):
            importlib.import_module(f"{node.__name__}.{module}")  # importing makes its tests
            progress(done, len(modules))
        cases = node.collect_testcases()
    tests = {test.name: test for test in map(_as_node_test, cases) if test}
    return [tests[name] for name in sorted(tests)]


def _as_node_test(case: Any) -> NodeTest | None:
    graph, (inputs, _) = case.model.graph, case.data_sets[0]
    # An "expanded" test is another test again, as dozens of nodes.
    if "_expanded" in case.name or any(node.domain for node in graph.node):
        return None
    if not all(value.type.HasField("tensor_type") for value in graph.input):
        return None
    tensors = [
        data
        if isinstance(data, onnx.TensorProto)
        else onnx.numpy_helper.from_array(np.asarray(data))
        for data in inputs
    ]
    if sum(tensor.ByteSize() for tensor in tensors) > MAX_INPUT_BYTES:
        return None
    serialised = tuple(tensor.SerializeToString() for tensor in tensors)
    return NodeTest(case.name, case.model.SerializeToString(), serialised)


def _read(cache: Path) -> list[NodeTest]:
    parts = defaultdict(list)
    with zipfile.ZipFile(cache) as archive:
        for entry in archive.namelist():
            parts[entry.partition("/")[0]].append(archive.read(entry))
    return [NodeTest(name, model, tuple(inputs)) for name, (model, *inputs) in parts.items()]


def _write(tests: list[NodeTest], cache: Path) -> None:
    cache.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(cache) as partial, zipfile.ZipFile(partial, "w") as archive:
        for test in tests:
            archive.writestr(f"{test.name}/model.onnx", test.model)
            for position, tensor in enumerate(test.inputs):
                archive.writestr(f"{test.name}/input_{position}.pb", tensor)
