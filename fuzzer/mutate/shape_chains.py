"""Mutators that compute with `Shape`, as exporters do. TVM's importer evaluates these itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import Argument, data_shape, dtype_of, leaf_operands, shape_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.tensors import Array, counting
from fuzzer.operators.dtypes import FLOAT32, INT64, is_number, to_code
from fuzzer.operators.families import members

MAX_HELPER_ELEMENTS = 512
NEW_VALUES_SHARE = 0.5
_ARITHMETIC = ["Add", "Sub", "Mul", "Div", "Mod", "Pow", "Min", "Max"]
_CASTS = [np.dtype(name) for name in ("int32", "int32", "int64", "float32", "bool")]


@dataclass
class _Chain:
    """Adds nodes beside a node, in the spelling of the case's opset."""

    draft: Draft
    beside: ir.Node
    rng: Random

    def add(self, operator: str, *inputs: ir.Value, **attributes: Any) -> ir.Value:
        return self.draft.add_node(operator, inputs, attributes, self.beside)

    def constant(self, values: Any, dtype: np.dtype = INT64) -> ir.Value:
        return self.draft.add_constant("c", np.array(values, dtype))

    def along_first_axis(self, operator: str, value: ir.Value) -> ir.Value:
        if self.draft.case.opset < 13:
            return self.add(operator, value, axes=[0])
        return self.add(operator, value, self.constant([0]))

    def shape_of_input(self, extents: list[int]) -> ir.Value:
        """The Shape of a new input, some of whose dims may be symbolic."""
        helper = self.draft.add_input("like", counting(extents, FLOAT32))
        if self.rng.random() < 0.5:
            helper.shape = ir.Shape(f"n{e}" if self.rng.random() < 0.7 else e for e in extents)
        return self.add("Shape", helper)

    def extent(self, extent: int) -> ir.Value:
        """A scalar that is read from a shape."""
        return self.add(
            "Gather", self.shape_of_input([extent, 2]), self.constant(self.rng.choice([0, -2]))
        )

    def extents(self, extents: list[int]) -> ir.Value:
        """A vector that is read from shapes, spelled in one of the ways that exporters have."""
        style, count = self.rng.randrange(5), len(extents)
        if style < 4 and min(extents) > 0 and math.prod(extents) <= MAX_HELPER_ELEMENTS:
            if style < 2:
                return self.shape_of_input(extents)
            shape = self.shape_of_input([2, *extents])
            if style == 2:
                return self.add("Gather", shape, self.constant(range(1, count + 1)))
            return self.add("Slice", shape, self.constant([1]), self.constant([count + 1]))
        pieces = [
            self.along_first_axis("Unsqueeze", self.extent(extent))
            if 0 < extent < MAX_HELPER_ELEMENTS and self.rng.random() < 0.7
            else self.constant([extent])
            for extent in extents
        ]
        return self.add("Concat", *pieces, axis=0)


def operand_from_shape(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Compute a small operand, such as a shape, a count or indices, from another tensor's shape."""
    candidates = [
        a for a, leaf in leaf_operands(case, node) if could_come_from_shape(case.data(leaf))
    ]
    if not candidates:
        return None
    argument = rng.choice([each for each in candidates if each.role.is_setting] or candidates)
    return computed_from_shape(case, argument, rng)


def could_come_from_shape(data: Array) -> bool:
    return data.ndim <= 1 and 0 < data.size <= 6 and is_number(data.dtype)


def computed_from_shape(case: Case, argument: Argument, rng: Random) -> Case | None:
    """Compute an operand from a Shape, at times with new values that TVM cannot check."""
    assert argument.operand is not None
    node, data = argument.node, case.data(argument.operand)
    chain = _Chain(Draft(case), node, rng)
    numbers = np.array(np.clip(np.nan_to_num(data.astype(float)), -99, 99), int)
    if rng.random() < NEW_VALUES_SHARE:
        near = [n + off for n in data_shape(case, node) or (2,) if n for off in (-1, 0, 1, n + 1)]
        numbers.flat[rng.randrange(numbers.size)] = max(rng.choice([1, 2, *near]), 1)
    value = chain.extents(numbers.tolist()) if data.ndim else chain.extent(max(int(numbers), 1))
    if data.dtype != INT64:
        value = chain.add("Cast", value, to=to_code(data.dtype))
    return chain.draft.set_operand(node, argument.position or 0, value).finish()


def extend_shape_chain(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Compute on with a value that comes from `Shape`."""
    value = node.outputs[0]
    shape, dtype = shape_of(case, value), dtype_of(value)
    if node.graph is not case.graph or not comes_from_shape(node) or shape is None or dtype is None:
        return None
    chain = _Chain(Draft(case), node, rng)
    length = shape[0] if len(shape) == 1 else None
    steps = _OF_ANYTHING + (_OF_SCALARS if not shape else _OF_VECTORS if length else [])
    return chain.draft.set_outputs([rng.choice(steps)(chain, value, dtype, length or 1)]).finish()


def comes_from_shape(node: ir.Node) -> bool:
    return node.op_type in ("Shape", "Size") or any(map(comes_from_shape, node.predecessors()))


def _partner(c: _Chain, dtype: np.dtype, length: int) -> ir.Value:
    """A second operand: a constant, an input or another extent; a scalar or a vector."""
    shape = c.rng.choice([(), (), (1,), (length,), (2,)])
    data = np.array(c.rng.choices([1, 2, 2, 3, 5, -1, -2], k=math.prod(shape))).reshape(shape)
    style = c.rng.randrange(5)
    if style == 0 and dtype == INT64:
        return c.extents(np.abs(data).tolist()) if shape else c.extent(abs(int(data)))
    return c.draft.add_input("x", data.astype(dtype)) if style == 1 else c.constant(data, dtype)


def _binary(operators: list[str]) -> "Step":
    def step(c: _Chain, value: ir.Value, dtype: np.dtype, length: int) -> ir.Value:
        both = [value, _partner(c, dtype, length)]
        return c.add(c.rng.choice(operators), *(both if c.rng.random() < 0.7 else both[::-1]))

    return step


def _where(c: _Chain, value: ir.Value, dtype: np.dtype, length: int) -> ir.Value:
    same = c.add("Equal", value, _partner(c, dtype, length))
    return c.add("Where", same, _partner(c, dtype, length), value)


def _slice(c: _Chain, value: ir.Value, _: np.dtype, length: int) -> ir.Value:
    bounds = [c.constant([c.rng.choice([0, 1, -1, -2, length, 2**63 - 1])]) for _ in range(2)]
    return c.add(
        "Slice", value, *bounds, c.constant([0]), c.constant([c.rng.choice([1, 1, 2, -1])])
    )


def _gather(c: _Chain, value: ir.Value, _: np.dtype, length: int) -> ir.Value:
    shape = c.rng.choice([(), (), (), (1,), (2,)])
    indices = [c.rng.randrange(-length, length) for _ in range(math.prod(shape))]
    return c.add("Gather", value, c.constant(np.reshape(indices, shape)))


Step = Callable[[_Chain, ir.Value, np.dtype, int], ir.Value]

_OF_ANYTHING: list[Step] = [
    *[_binary(_ARITHMETIC)] * 3,
    _binary(sorted(members("comparison"))),
    _where,
    *[lambda c, value, *_: c.add("Cast", value, to=to_code(c.rng.choice(_CASTS)))] * 2,
    lambda c, value, *_: c.add(
        c.rng.choice(["Neg", "Abs", "Sqrt", "Identity", "Not", "Shape"]), value
    ),
    lambda c, value, *_: c.add("Reshape", value, c.constant([-1])),
]
_OF_SCALARS: list[Step] = [
    *[lambda c, value, *_: c.along_first_axis("Unsqueeze", value)] * 3,
    lambda c, value, dtype, _: c.add("Range", c.constant(0, dtype), value, c.constant(1, dtype)),
]
_OF_VECTORS: list[Step] = [
    *[_gather] * 6,
    _slice,
    _slice,
    lambda c, value, dtype, _: c.add(
        "Concat", *c.rng.sample([value, c.constant([2], dtype)], 2), axis=0
    ),
    lambda c, value, *_: c.along_first_axis("Squeeze", value),
    lambda c, value, *_: c.add("ReduceProd", value, keepdims=c.rng.randrange(2)),
    lambda c, value, *_: c.add("ConstantOfShape", value),
    lambda c, value, *_: c.add("Expand", c.draft.add_input("x", counting([1], FLOAT32)), value),
]
