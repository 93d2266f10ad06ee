"""Conditions on dtypes, shapes and values."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import (
    leaf_operands,
)
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.extents import (
    LARGE_EXTENT,
    Dim,
    dim_groups,
    dims,
    open_dims,
    refitted,
    tensor_leaves,
    with_extent,
    with_static_dims,
    with_symbolic_dims,
)
from fuzzer.graph.leaves import (
    computed_dtypes,
    value_leaves,
    with_data,
    with_dtype,
)
from fuzzer.graph.tensors import Array, cast, counting, resized, with_cells
from fuzzer.operators.dtypes import (
    FLOAT32,
    INT32,
    INT64,
    LARGE,
    as_real,
    extremes,
    is_integer,
    is_number,
)
from fuzzer.triage.conditions.condition import Condition, once


def odd_dtypes(case: Case) -> Iterator[Condition]:
    for dtype in computed_dtypes(case):
        to_float = once(with_dtype, case, dtype, FLOAT32)
        if is_integer(dtype):
            yield Condition("dtype=integer", "integers", to_float, firm=False)
        if dtype not in (FLOAT32, INT32):
            plainer = [INT32, INT64, FLOAT32] if is_integer(dtype) else [FLOAT32]
            undo = partial(
                map, partial(with_dtype, case, dtype), [d for d in plainer if d != dtype]
            )
            kind = re.sub(r"_e\dm\d(fn$)?", "", dtype.name)  # float8s that are encoded alike
            yield Condition(f"dtype={kind}", str(dtype), undo, firm=False)
    for argument, leaf in leaf_operands(case):
        if not argument.role.carries_values and case.data(leaf).dtype == INT32:
            undo_type = once(with_data, case, [leaf], partial(cast, dtype=INT64))
            yield Condition("index type", f"int32 {argument.name}", undo_type, firm=False)


def odd_shapes(case: Case) -> Iterator[Condition]:
    if opened := open_dims(case):
        undo = once(with_static_dims, case, [dim for dim, _ in opened])
        yield Condition("open dim", "a symbolic dim", undo)
        if unnamed := [dim for dim, name in opened if name is None]:
            yield Condition("unnamed dim", "unnamed dims", once(_named, case, unnamed))
    for extent, key, text in ((0, "empty", "an empty tensor"), (1, "size 1", "a dim of size 1")):
        if chosen := [dim for dim in dims(case) if dim.extent == extent]:
            groups = [chosen, *(g for g in dim_groups(case) if g[0].extent == extent == 0)]
            undo = partial(map, partial(with_extent, case, extent=2), groups)
            yield Condition(key, text, undo, firm=extent == 0)
    if large := [dim for dim in dims(case) if dim.extent > LARGE_EXTENT]:
        undo = partial(map, partial(with_extent, case, large), (4, 5, 6))
        yield Condition("large", f"an extent of {max(d.extent for d in large):,}", undo, firm=False)
    if scalars := [leaf for leaf in tensor_leaves(case) if case.data(leaf).ndim == 0]:
        undo = once(with_data, case, scalars, np.atleast_1d)
        yield Condition("rank 0", "rank 0", undo, firm=False)


def _named(case: Case, unnamed: list[Dim]) -> Case | None:
    result: Case | None = case
    for number, dim in enumerate(unnamed):
        result = result and with_symbolic_dims(result, [dim], f"d{number}")
    return result


def shape_relations(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        tensors = [(a, leaf) for a, leaf in leaf_operands(case, node) if a.role.is_tensor]
        if len({case.data(leaf).shape for _, leaf in tensors}) > 1:
            by_size = sorted(
                tensors, key=lambda pair: (case.data(pair[1]).size, case.data(pair[1]).ndim)
            )
            (small, _), (large, widest) = by_size[0], by_size[-1]
            text = f"{small.name} smaller than {large.name}"
            undo = once(_same_shapes, case, [leaf for _, leaf in tensors], case.data(widest).shape)
            yield Condition(
                "shapes differ", text if small.name != large.name else "broadcasting", undo, False
            )


def _same_shapes(case: Case, leaves: list[ir.Value], shape: tuple[int, ...]) -> Case | None:
    def stretch(data: Array) -> Array:
        data = data.reshape((1,) * (len(shape) - data.ndim) + data.shape)
        growth = [new - old for new, old in zip(shape, data.shape, strict=False)]
        for axis in np.argsort(growth).tolist():  # crop first, or it may be huge on the way
            data = resized(data, axis, shape[axis])
        return data

    draft = Draft(case)
    for leaf in leaves:
        draft.map_data(leaf, stretch)
    return refitted(draft)


def _is_extreme(data: Array) -> Array:
    lowest, highest = extremes(data.dtype)
    return np.asarray((as_real(data) <= lowest) | (as_real(data) >= highest))


_VALUE_CLASSES: list[tuple[str, str, Callable[[Array], Array]]] = [
    ("NaN", "NaN", lambda data: np.isnan(as_real(data))),
    ("infinity", "infinity", lambda data: np.isinf(as_real(data))),
    ("extreme", "the dtype's extreme value", _is_extreme),
    ("large", "large values", lambda data: np.abs(as_real(data)) >= LARGE),
    ("zero", "zero", lambda data: as_real(data) == 0),
    ("negative", "negative values", lambda data: as_real(data) < 0),
]


def odd_values(case: Case) -> Iterator[Condition]:
    leaves = [leaf for leaf in value_leaves(case) if is_number(case.data(leaf).dtype)]
    for key, text, select in _VALUE_CLASSES:
        if holders := [leaf for leaf in leaves if select(case.data(leaf)).any()]:
            chosen = np.concatenate([as_real(d)[select(d)] for d in map(case.data, holders)])
            text = "infinity" if np.isinf(chosen).all() else text  # as the reader will see it
            replace = partial(_made_finite if key == "infinity" else _made_ordinary, select)
            yield Condition(f"values={key}", text, once(with_data, case, holders, replace), False)


def _made_ordinary(select: Callable[[Array], Array], data: Array) -> Array:
    return with_cells(data, select(data), counting(data.shape, data.dtype))


def _made_finite(select: Callable[[Array], Array], data: Array) -> Array:
    return with_cells(data, select(data), np.clip(as_real(data), *extremes(data.dtype)))
