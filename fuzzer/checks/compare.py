"""Is one of TVM's outputs the same as the oracle's?"""

from dataclasses import dataclass

import numpy as np

from fuzzer.checks.tolerance import Tolerance
from fuzzer.execute.outcome import Output
from fuzzer.graph.tensors import Array
from fuzzer.graph.text import python_values
from fuzzer.operators.dtypes import as_real, is_float
from fuzzer.vocabulary import Symptom

CELLS_SHOWN = 4


@dataclass(frozen=True)
class Difference:
    symptom: Symptom
    description: str


def differing_cells(actual: Array, expected: Array, tolerance: Tolerance) -> Array:
    """NaN equals NaN, and the sign of zero is ignored."""
    if not is_float(expected.dtype):
        return np.asarray(actual != expected)
    loosest = tolerance.in_dtype(expected.dtype)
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
    told = f"{count}: {got}, expected {wanted}"
    if cells.sum() > CELLS_SHOWN and is_float(expected.dtype):
        with np.errstate(all="ignore"):
            error = np.abs(as_real(actual) - as_real(expected))[cells].max()
        told += f", off by up to {error:.2g} on values up to {np.abs(as_real(expected)).max():.2g}"
    return Difference(Symptom.WRONG_VALUE, told)


def _compare_sequences(actual: Output, expected: Output, tolerance: Tolerance) -> Difference | None:
    got, wanted = (
        f"a sequence of {len(output)}" if isinstance(output, list) else "a tensor"
        for output in (actual, expected)
    )
    if not (isinstance(actual, list) and isinstance(expected, list) and got == wanted):
        return Difference(Symptom.WRONG_SHAPE, f"{got}, expected {wanted}")
    differences = (compare(*pair, tolerance) for pair in zip(actual, expected, strict=True))
    return next(filter(None, differences), None)
