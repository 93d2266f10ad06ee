"""A draft that is being grown, with the habits of its graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import dtype_of, shape_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.tensors import varied
from fuzzer.operators.dtypes import INT64

Shape = tuple[int, ...]
REUSED_SHARE = 0.15


@dataclass(frozen=True)
class Habits:
    favoured: Sequence[str]  # operators
    extents: Sequence[int]  # where all are equal, a mix-up of axes is silent and no error
    constant_share: float


@dataclass
class Site:
    draft: Draft
    dtype: np.dtype
    habits: Habits
    rng: Random

    def node(self, operator: str, *inputs: ir.Value, **attributes: Any) -> ir.Value:
        return self.draft.add_node(operator, inputs, attributes)

    def extent(self) -> int:
        return self.rng.choice(self.habits.extents)

    def leaf(self, shape: Sequence[int], is_positive: bool = False) -> ir.Value:
        data = varied(shape, self.dtype, self.rng)
        is_constant = self.rng.random() < self.habits.constant_share
        add = self.draft.add_constant if is_constant else self.draft.add_input
        return add("w", np.asarray(np.abs(data)) if is_positive else data)

    def operand(self, shape: Sequence[int]) -> ir.Value:
        """A new leaf, or a value that the graph has already, which joins two branches."""
        case = self.draft.case
        alike = [
            value
            for value in main_values(case)
            if dtype_of(value) == self.dtype and shape_of(case, value) == tuple(shape)
        ]
        return (
            self.rng.choice(alike)
            if alike and self.rng.random() < REUSED_SHARE
            else self.leaf(shape)
        )

    def integers(self, values: Any) -> ir.Value:
        return self.draft.add_constant("i", np.array(values, INT64))

    def indices(self, count: int, below: int) -> ir.Value:
        add = self.rng.choice([self.draft.add_constant, self.draft.add_input])
        return add("i", np.array(self.rng.choices(range(below), k=count), INT64))

    def broadcast_from(self, shape: Shape) -> Shape:
        """A shape that broadcasts to this one."""
        some_ones = tuple(self.rng.choice([1, extent]) for extent in shape)
        return self.rng.choice(
            [shape, shape, shape[-1:], shape[-1:], some_ones, (1,)[: len(shape)], ()]
        )

    def axis(self, shape: Shape) -> int:
        return self.rng.randrange(-len(shape), len(shape))


def main_values(case: Case) -> list[ir.Value]:
    results = (value for node in case.main_nodes for value in node.outputs if value.name)
    return [*case.graph.inputs, *case.graph.initializers.values(), *results]
