"""Is one of TVM's outputs the same as the oracle's?"""

from dataclasses import dataclass

import ml_dtypes
import numpy as np

from fuzzer.execute.outcome import Output
from fuzzer.graph.arguments import arguments, dtype_of, setting
from fuzzer.graph.case import Case
from fuzzer.graph.tensors import Array
from fuzzer.graph.text import python_values
from fuzzer.operators.dtypes import as_real, from_code, is_float
from fuzzer.operators.families import members
from fuzzer.operators.roles import Role
from fuzzer.vocabulary import Symptom

CELLS_SHOWN = 4


@dataclass(frozen=True, order=True)
class Tolerance:
    relative: float = 0
    absolute: float = 0


@dataclass(frozen=True)
class Difference:
    symptom: Symptom
    description: str


_TOLERANCES = {
    "float64": Tolerance(1e-9, 1e-12),
    "float32": Tolerance(1e-3, 1e-5),
    "float16": Tolerance(1e-2, 2e-3),
    "bfloat16": Tolerance(5e-2, 1e-2),
}
# A factor such as alpha=0.01 may be taken as written or as the float32 that ONNX stores.
_FLOAT_ATTRIBUTE = Tolerance(1e-6, 1e-9)
_WITH_CONSTANTS = members("activation")  # ONNX defines them with float32 constants, such as 1/6


def tolerance_of(dtype: np.dtype) -> Tolerance:
    if not is_float(dtype):
        return Tolerance()
    return _TOLERANCES.get(dtype.name) or Tolerance(float(ml_dtypes.finfo(dtype).eps) / 4)


def graph_tolerance(case: Case) -> Tolerance:
    """That of the narrowest float that is computed with. A cast is exact, so it does not count."""
    dtypes = [
        dtype_of(value)
        for node in case.nodes
        if node.op_type not in ("Cast", "CastLike")
        for value in node.inputs
    ]
    stashes = (setting(case, node, "stash_type") for node in case.nodes)
    dtypes += [from_code(code) for code in stashes if code]
    has_factors = any(argument.role is Role.FACTOR for argument in arguments(case))
    rounded = [_FLOAT_ATTRIBUTE] if has_factors or _WITH_CONSTANTS & {*case.operators} else []
    return max([Tolerance(), *rounded, *(tolerance_of(d) for d in dtypes if d is not None)])


def differing_cells(actual: Array, expected: Array, tolerance: Tolerance) -> Array:
    """NaN equals NaN, and the sign of zero is ignored."""
    if not is_float(expected.dtype):
        return np.asarray(actual != expected)
    loosest = max(tolerance, tolerance_of(expected.dtype))
    with np.errstate(all="ignore"):
        close = np.isclose(
            as_real(actual), as_real(expected), loosest.relative, loosest.absolute, equal_nan=True
        )
    return np.asarray(~close)


def compare(actual: Output, expected: Output, tolerance: Tolerance) -> Difference | None:
    if isinstance(actual, list) or isinstance(expected, list):
        return _compare_sequences(actual, expected, tolerance)
    actual, expected = np.asarray(actual), np.asarray(expected)
    if actual.shape != expected.shape:
        shapes = f"shape {list(actual.shape)}, expected {list(expected.shape)}"
        return Difference(Symptom.WRONG_SHAPE, shapes)
    if actual.dtype != expected.dtype:
        return Difference(Symptom.WRONG_DTYPE, f"dtype {actual.dtype}, expected {expected.dtype}")
    if actual.tobytes() == expected.tobytes():  # as most are, and this is far cheaper to tell
        return None
    cells = differing_cells(actual, expected, tolerance)
    if not cells.any():
        return None
    got, wanted = (python_values(array[cells][:CELLS_SHOWN]) for array in (actual, expected))
    count = f"{cells.sum()} of {cells.size} values wrong"
    return Difference(Symptom.WRONG_VALUE, f"{count}: {got}, expected {wanted}")


def _compare_sequences(actual: Output, expected: Output, tolerance: Tolerance) -> Difference | None:
    got, wanted = (
        f"a sequence of {len(output)}" if isinstance(output, list) else "a tensor"
        for output in (actual, expected)
    )
    if not (isinstance(actual, list) and isinstance(expected, list) and got == wanted):
        return Difference(Symptom.WRONG_SHAPE, f"{got}, expected {wanted}")
    differences = (compare(*pair, tolerance) for pair in zip(actual, expected, strict=True))
    return next(filter(None, differences), None)
