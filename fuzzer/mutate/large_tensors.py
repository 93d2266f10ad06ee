"""A mutator for the faults that only large tensors show."""

from collections.abc import Callable
from random import Random

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import role_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.edits.extents import crop, refitted
from fuzzer.graph.tensors import Array, varied
from fuzzer.mutate.shapes import some_dims
from fuzzer.operators.dtypes import is_number
from fuzzer.operators.roles import Role

MOST_ELEMENTS = 1 << 20
PERIOD = 61  # a prime, so that no vector or tile lines up with it
# Just past: vectors and tiles; a byte; the integers that float16 holds; its range and int16's.
EXTENTS = [33, 65, 65, 129, 257, 257, 1025, 2051, 2051, 4099, 70_001, 70_001, MOST_ELEMENTS]


def large_extent(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """The values repeat along the large axis, so the case is stored as its first few."""
    group = some_dims(case, node, rng)
    if not group or not all(case.is_input(dim.leaf) and dim.extent for dim in group):
        return None
    if len({dim.leaf for dim in group}) < len(group):
        return None
    others = sum(case.data(dim.leaf).size // dim.extent for dim in group)
    extent = min(rng.choice(EXTENTS), (MOST_ELEMENTS - case.elements) // max(others, 1))
    if extent <= group[0].extent:
        return None
    draft = crop(Draft(case.with_input_sets(case.input_sets[0])), group, min(extent, PERIOD))
    # A sum of one sign grows with its length.
    sign: Callable[[Array], Array] = np.abs if rng.random() < 0.5 else np.asarray
    for leaf in (dim.leaf for dim in group):
        if role_of(case, leaf) is Role.DATA and is_number(case.data(leaf).dtype):
            draft.map_data(leaf, lambda data: sign(varied(data.shape, data.dtype, rng)))
    return refitted(crop(draft, group, extent))
