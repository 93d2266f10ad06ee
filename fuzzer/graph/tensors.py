"""Making and reshaping the arrays in a case."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any, TypeGuard

import ml_dtypes
import numpy as np
import onnx
import onnx_ir as ir

from fuzzer.operators.dtypes import BOOL, as_real, extremes, is_float, is_integer
from fuzzer.operators.dtypes import Array as Array


def is_tensor(value: object) -> TypeGuard[Array]:
    return isinstance(value, np.ndarray)


def short_attribute(data: Array) -> ir.Attr | None:
    """How a Constant node holds a number or a list of them without a tensor, if it can."""
    kind = {"int64": "int", "float32": "float"}.get(data.dtype.name)
    if kind is None or data.ndim > 1 or not data.size:
        return None
    name = f"value_{kind}s" if data.ndim else f"value_{kind}"
    return ir.convenience.convert_attribute(name, data.tolist())


def as_ir_tensor(data: Array) -> ir.TensorProtocol:
    return ir.serde.deserialize_tensor(onnx.numpy_helper.from_array(data))


def cast(values: Any, dtype: np.dtype) -> Array:
    array = np.asarray(values)
    with np.errstate(all="ignore"):
        return np.asarray((array.astype(str) if dtype.kind == "O" else array).astype(dtype))


def convert(array: Array, dtype: np.dtype) -> Array:
    """Change the dtype, keeping ordinary values ordinary and extreme values extreme."""
    if dtype == BOOL:
        return np.asarray(as_real(array) > 0)
    (old_low, old_high), (low, high) = extremes(array.dtype), extremes(dtype)
    values = as_real(array)
    finite = np.isfinite(values)
    ordinary = np.abs(values) if low == 0 else values
    if is_integer(dtype):
        ordinary = np.ceil(np.nan_to_num(ordinary)) if is_float(array.dtype) else ordinary
    result = cast(np.where(finite | is_integer(dtype), np.clip(ordinary, low, high), values), dtype)
    if array.dtype != BOOL and (is_integer(dtype) or finite.all()):
        result[values >= old_high] = high
        result[(values <= old_low) & (values != 0)] = low
    return result


def convert_by_rank(array: Array, dtype: np.dtype) -> Array:
    """Like `convert`, but take an unsigned 0 for what it also is: the lowest value there is."""
    if array.dtype.kind != "u":
        return convert(array, dtype)
    return with_cells(convert(array, dtype), array == 0, extremes(dtype)[0])


def counting(shape: Sequence[int], dtype: np.dtype, start: int = 1) -> Array:
    """1, 2, 3 and so on: the values in which a reader sees at once what went where."""
    values = np.arange(start, start + math.prod(shape)).reshape(shape)
    return cast(
        values % 2 if dtype == BOOL else (values - 1) % min(extremes(dtype)[1], 999) + 1, dtype
    )


def varied(shape: Sequence[int], dtype: np.dtype, rng: Random) -> Array:
    """Small values of both signs, never 0, distinct where the dtype has room for that."""
    size = math.prod(shape)
    ranks = np.random.default_rng(rng.getrandbits(32)).permutation(size).reshape(shape)
    if dtype == BOOL:
        return cast((ranks + rng.getrandbits(1)) % 2, dtype)
    if is_integer(dtype):
        lowest, highest = extremes(dtype)
        ranks = (ranks + rng.randrange(4)) % min(highest, 100) + 1
        return cast(np.where(ranks % 3, ranks, -ranks) if lowest else ranks, dtype)
    # Multiples of a power of two are exact in every float, so rounding adds no noise.
    step = 2.0 ** -max(size.bit_length() - 2, 1)
    return cast((ranks - (size + rng.getrandbits(1)) // 2 + 0.5) * step, dtype)


def special_values(dtype: np.dtype) -> list[Any]:
    lowest, highest = extremes(dtype)
    if is_float(dtype):
        tiny = float(ml_dtypes.finfo(dtype).smallest_normal)
        return [np.nan, np.inf, -np.inf, 0.0, -0.0, 1.0, -1.0, lowest, highest, tiny]
    if is_integer(dtype):
        return [0, 1, lowest, highest, highest - 1, *([-1, lowest + 1] if lowest else [])]
    return [False, True]


def with_cells(array: Array, cells: Any, values: Any) -> Array:
    """A copy with the cells of a mask replaced, by one value or from an array of its shape."""
    result = array.copy()
    np.copyto(result, cast(values, array.dtype), where=cells)
    return result


def resized(array: Array, axis: int, extent: int, start: int = 0) -> Array:
    """Crop an axis, or extend it by repeating; an empty axis is extended with new values."""
    if array.shape[axis] == 0:
        return counting((*array.shape[:axis], extent, *array.shape[axis + 1 :]), array.dtype)
    # NumPy's own mode="wrap" subtracts in a loop, which takes seconds on a long axis.
    return np.asarray(np.take(array, np.arange(start, start + extent) % array.shape[axis], axis))
