"""Mutators of the shapes of a node's operands."""

from random import Random

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import arguments, role_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.edits.extents import (
    Dim,
    crop,
    dim_groups,
    dims,
    refitted,
    tensor_leaves,
    with_extent,
    with_symbolic_dims,
)
from fuzzer.graph.edits.leaves import with_data
from fuzzer.graph.edits.ranks import widest_rank, with_axis, without_axis
from fuzzer.graph.tensors import Array, resized, varied
from fuzzer.mutate.feeders import feeding
from fuzzer.operators.roles import Role

# Mostly small; some around a vector's width; some whose ratios fall on rounding ties.
EXTENTS = [2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10, 12, 16, 17, 20, 30]


def size_one_dim(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Shrink a dim to 1, in one operand so that it is broadcast, or in all of them."""
    group = some_dims(case, node, rng)
    return with_extent(case, group, 1) if group else None


def empty_dim(case: Case, node: ir.Node, rng: Random) -> Case | None:
    group = some_dims(case, node, rng)
    return with_extent(case, group, 0) if group else None


def resize_dim(case: Case, node: ir.Node, rng: Random) -> Case | None:
    group = some_dims(case, node, rng)
    return grown(case, group, rng.choice(EXTENTS), rng) if group else None


def crop_indices(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Indices, and what goes with them, may cover only a part of the data."""
    if not any(argument.role is Role.INDICES for argument in arguments(case, node)):
        return None
    others = [dim for dim in dims(case) if dim.leaf in node.inputs[1:] and dim.extent > 1]
    if not others:
        return None
    chosen = rng.choice(others)
    group = [dim for dim in others if dim.axis == chosen.axis]
    return with_extent(case, group, rng.randrange(1, chosen.extent))


def drop_leading_dims(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Lower one operand's rank, as far as 0, so that it is broadcast."""
    leaves = [leaf for leaf in feeding(node, tensor_leaves(case)) if case.data(leaf).ndim]
    if not leaves:
        return None
    leaf = rng.choice(leaves)
    count = rng.randint(1, case.data(leaf).ndim)
    return with_data(case, [leaf], lambda data: without_leading(data, count))


def add_leading_dim(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Raise one operand's rank, so that the others are broadcast."""
    leaves = feeding(node, tensor_leaves(case))
    if not leaves:
        return None
    extent = rng.choice([1, 1, 2])
    return with_data(case, [rng.choice(leaves)], lambda data: resized(data[None], 0, extent))


def lower_rank(case: Case, node: ir.Node, rng: Random) -> Case | None:
    rank = widest_rank(case)
    return without_axis(case, rng.randrange(rank)) if rank else None


def raise_rank(case: Case, node: ir.Node, rng: Random) -> Case | None:
    rank = widest_rank(case)
    axis = rng.randint(0, rank)
    raised = with_axis(case, axis) if rank < 6 else None
    if raised is None or rng.random() < 0.3:
        return raised
    new = [dim for dim in dims(raised) if dim.rank == rank + 1 and dim.axis == axis]
    return grown(raised, tuple(new), rng.randint(2, 3), rng)


def all_scalars(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Give every operand rank 0, and drop the axes that no longer exist."""
    result: Case | None = case
    while result and (rank := widest_rank(result)) > 0:
        result = without_axis(result, rank - 1)
    return result


def open_dim(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Declare dims symbolic or unknown."""
    return opened(case, some_dims(case, node, rng), rng)


def opened(case: Case, group: tuple[Dim, ...], rng: Random) -> Case | None:
    if not group or not all(case.is_input(dim.leaf) for dim in group):
        return None
    if rng.random() < 0.1:
        everything = [dim for dim in dims(case) if dim.leaf in {d.leaf for d in group}]
        return with_symbolic_dims(case, everything, None)
    name = f"n{group[0].extent}"
    return with_symbolic_dims(case, group, rng.choice([None, name, name, name]))


def some_dims(case: Case, node: ir.Node, rng: Random) -> tuple[Dim, ...]:
    near = feeding(node, tensor_leaves(case))
    groups = [group for group in dim_groups(case) if any(dim.leaf in near for dim in group)]
    return rng.choice(groups) if groups else ()


def grown(case: Case, group: tuple[Dim, ...], extent: int, rng: Random) -> Case | None:
    """Resize these dims. Grown data is drawn anew, since repeats would hide mixed-up cells."""
    draft = crop(Draft(case), group, extent)
    for dim in group:
        if extent > dim.extent and role_of(case, dim.leaf) is Role.DATA:
            draft.map_data(dim.leaf, lambda data: varied(data.shape, data.dtype, rng))
    return refitted(draft)


def without_leading(data: Array, count: int) -> Array:
    for _ in range(count):
        data = np.asarray(resized(data, 0, 1)[0])
    return data
