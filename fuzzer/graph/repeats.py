"""A large tensor whose values repeat along its longest axis is kept as one period and a shape."""

from collections.abc import Sequence

import numpy as np

from fuzzer.graph.tensors import Array

LEAST_ELEMENTS = 400
LONGEST_PERIOD = 1000
PERIODS_TRIED = 64


def first_period(data: Array) -> Array | None:
    """The slice that a large tensor repeats along its longest axis, if there is one."""
    if data.size <= LEAST_ELEMENTS or data.dtype.kind in "OSU":
        return None
    axis = int(np.argmax(data.shape))
    rows = np.ascontiguousarray(np.moveaxis(data, axis, 0)).reshape(data.shape[axis], -1).view("u1")
    near = rows[1 : min(len(rows) // 2, LONGEST_PERIOD) + 1]
    for period in np.flatnonzero((near == rows[0]).all(axis=1))[:PERIODS_TRIED] + 1:
        if np.array_equal(rows[period:], rows[:-period]):
            return np.take(data, range(period), axis)
    return None


def widths(period: Array, shape: Sequence[int]) -> list[tuple[int, int]]:
    """For `np.pad(period, widths, "wrap")`, which gives the whole tensor."""
    return [(0, whole - part) for whole, part in zip(shape, period.shape, strict=True)]
