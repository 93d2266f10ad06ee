"""Edits of rank: the widest tensors gain or lose an axis, and every setting follows by its role."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from fuzzer.graph.arguments import arguments, data_shape
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.edits.extents import refitted, tensor_leaves
from fuzzer.graph.tensors import Array, resized
from fuzzer.operators.families import BROADCASTING
from fuzzer.operators.roles import Role

# For lists with entries by axis: the leading axes that they skip, and a new axis's entries.
_LISTS: dict[Role, tuple[int, list[int]]] = {
    Role.SHAPE: (0, [1]),
    Role.PER_AXIS: (0, [1]),
    Role.PADS: (0, [0, 0]),
    Role.REGION: (0, [0, 1]),
    Role.SPATIAL: (2, [1]),
    Role.SPATIAL_OFFSETS: (2, [0]),
    Role.SPATIAL_PADS: (2, [0, 0]),
}


def widest_rank(case: Case) -> int:
    return max((case.data(leaf).ndim for leaf in tensor_leaves(case)), default=0)


def without_axis(case: Case, axis: int, keep: int = 0) -> Case | None:
    """Take the slice at index `keep` of an axis."""

    def drop(data: Array, own_axis: int) -> Array:
        return np.asarray(resized(data, own_axis, 1, keep).squeeze(own_axis))

    return _change_rank(case, axis, -1, drop)


def with_axis(case: Case, axis: int) -> Case | None:
    """Insert an axis of size 1 before `axis`."""
    return _change_rank(case, axis, +1, np.expand_dims)


def _change_rank(
    case: Case, axis: int, step: int, change: Callable[[Array, int], Array]
) -> Case | None:
    rank = widest_rank(case)
    draft = Draft(case)
    for leaf in tensor_leaves(case):
        missing = rank - case.data(leaf).ndim
        broadcasts = all(node.op_type in BROADCASTING for node in leaf.consumers())
        if missing == 0 or (broadcasts and axis >= missing):
            draft.map_data(leaf, partial(lambda at, data: change(data, at), axis - missing))
    for argument in arguments(case):
        value = argument.read(case) if argument.role.is_setting else None
        if value is not None and len(data_shape(case, argument.node) or ()) == rank:
            moved = _follow(argument.role, value, rank, axis, step)
            if moved != value:
                draft.write(argument, moved)
    return refitted(draft)


def _follow(role: Role, value: Any, rank: int, axis: int, step: int) -> Any:
    def renumber(old: int) -> int:
        if old >= 0:
            return old + step if old > axis or (old == axis and step > 0) else old
        return old - step if old + rank < axis else old

    if role is Role.AXIS and isinstance(value, int):
        return min(renumber(value), max(rank + step - 1, 0)) if step < 0 else renumber(value)
    if not isinstance(value, list) or not rank:
        return value
    if role in (Role.AXES, Role.PERMUTATION):
        kept = [renumber(old) for old in value if step > 0 or old % rank != axis]
        return [*kept[:axis], axis, *kept[axis:]] if role is Role.PERMUTATION and step > 0 else kept
    skipped, neutral = _LISTS.get(role, (0, []))
    length, at = rank - skipped, axis - skipped
    if not neutral or at < 0 or len(value) != length * len(neutral):
        return value
    halves = [value[i * length : (i + 1) * length] for i in range(len(neutral))]
    return [
        entry
        for half, new in zip(halves, neutral, strict=True)
        for entry in ([*half[:at], new, *half[at:]] if step > 0 else half[:at] + half[at + 1 :])
    ]
