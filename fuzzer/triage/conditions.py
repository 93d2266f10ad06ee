"""The closed vocabulary of what can be unusual about a case, each with the edit that undoes it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import (
    Argument,
    arguments,
    data_shape,
    leaf_operands,
    operands,
    schema_of,
    setting,
    shape_of,
)
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.extents import (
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
    Kind,
    computed_dtypes,
    kind_of,
    usual_kind,
    value_leaves,
    with_data,
    with_dtype,
    with_kind,
    with_own_copy,
)
from fuzzer.graph.names import symbols, with_plain_names
from fuzzer.graph.tensors import Array, cast, counting, resized, with_cells
from fuzzer.graph.text import attribute_text
from fuzzer.graph.versions import distinct_opsets, with_opset
from fuzzer.operators import schemas
from fuzzer.operators.dtypes import FLOAT32, INT32, INT64, as_real, extremes, is_integer, is_number
from fuzzer.operators.enums import enum_values
from fuzzer.operators.families import members
from fuzzer.operators.roles import Role
from fuzzer.shrink.size import STAND_INS
from fuzzer.vocabulary import Pipeline

Undo = Callable[[], Iterable[Case | None]]


@dataclass(frozen=True)
class Condition:
    """`key` is "subject" or "subject=kind", and is the same wherever the condition holds.

    `undo` gives cases without the condition, best first. Where none of them is valid, a `firm`
    condition is taken to matter, and any other is taken to be an accident of the operator.
    """

    key: str
    text: str
    undo: Undo = field(default=tuple, compare=False)
    firm: bool = True


def subject(key: str) -> str:
    return key.partition("=")[0]


def _once(edit: Callable[..., Case | None], *arguments: object) -> Undo:
    return lambda: [edit(*arguments)]


def _written(case: Case, argument: Argument, value: object) -> Case | None:
    return Draft(case).write(argument, value).finish()


def _pipeline(case: Case) -> Iterator[Condition]:
    if case.pipeline is not Pipeline.DEFAULT:
        undo = _once(case.with_pipeline, Pipeline.DEFAULT)
        yield Condition(f"pipeline={case.pipeline}", f"the {case.pipeline} pipeline", undo)


def _opset(case: Case) -> Iterator[Condition]:
    newer = [opset for opset in distinct_opsets(case) if opset > case.opset]
    if newer:
        undo = partial(map, partial(with_opset, case), newer[::-1])
        yield Condition("old opset", f"opset {newer[0] - 1} or older", undo, firm=False)


def _other_nodes(case: Case) -> Iterator[Condition]:
    if len(case.nodes) > 1:
        for operator in dict.fromkeys(node.op_type for node in case.nodes):
            if operator not in STAND_INS:
                yield Condition(f"node={operator}", operator)


def _arguments(case: Case) -> Iterator[Condition]:
    for argument in arguments(case):
        name, value = argument.name, argument.read(case)
        if not argument.is_given or (argument.role is Role.DTYPE and not argument.optional):
            continue
        undo = _once(_written, case, argument, None) if argument.optional else tuple
        if not argument.is_attribute:
            if argument.optional:
                is_empty = value == []
                text = f"an empty {name}" if is_empty else f"{name} given"
                yield Condition(f"{name}=empty" if is_empty else name, text, undo, firm=is_empty)
        elif value != schemas.default(argument.schema, name):
            text = f"{name}={attribute_text(argument.node.attributes[name])}"
            if argument.role is Role.ENUM and not argument.optional:
                others = [v for v in enum_values(argument.schema, name) if v != value]
                undo = partial(map, partial(_written, case, argument), others)
            if argument.role in (Role.ENUM, Role.FLAG):
                yield Condition(text, text, undo)
            elif argument.optional and argument.role is not Role.OTHER:
                yield Condition(name, text, undo, firm=name != "num_outputs")


def _negative_settings(case: Case) -> Iterator[Condition]:
    for argument in arguments(case):
        value = argument.read(case) if not argument.role.carries_values else None
        if argument.role is Role.COORDINATES or not isinstance(value, list | int | float):
            continue
        if (numbers := np.array(value)).dtype.kind in "if" and np.any(numbers < 0):
            others = [np.where(numbers < 0, other, numbers).tolist() for other in (0, 1, -numbers)]
            undo = partial(map, partial(_written, case, argument), others)
            yield Condition(
                f"negative {argument.name}", f"negative {argument.name}", undo, firm=False
            )


def _fractional_factors(case: Case) -> Iterator[Condition]:
    for argument in arguments(case):
        factors = argument.read(case) if argument.role is Role.PER_AXIS else None
        if factors and np.any(np.array(factors) % 1):
            text = f"fractional {argument.name}"
            yield Condition(
                text, text, _once(_written, case, argument, np.ceil(factors).tolist()), False
            )


def _resampled_channels(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        before, after = data_shape(case, node), shape_of(case, node.outputs[0])
        if node.op_type not in members("resize") or not before or not after or len(before) < 3:
            continue
        if None not in after[:2] and before[:2] != after[:2]:
            yield Condition(
                "channels", "a change of batch or channel size", _once(_same_channels, case, node)
            )


def _same_channels(case: Case, node: ir.Node) -> Case | None:
    draft, shape = Draft(case), data_shape(case, node) or ()
    for argument in arguments(case, node):
        if argument.role in (Role.SHAPE, Role.PER_AXIS) and (old := argument.read(case)):
            axes = setting(case, node, "axes") or range(len(shape))
            same = shape if argument.role is Role.SHAPE else [1] * len(shape)
            draft.write(
                argument,
                [same[a] if a % len(shape) < 2 else v for a, v in zip(axes, old, strict=False)],
            )
    return draft.finish()


def _optional_outputs(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        schema = schema_of(case, node)
        formals = zip(schema.outputs, node.outputs, strict=False) if schema else []
        names = [
            f.name for f, output in formals if f.option == schemas.Option.Optional and output.name
        ]
        if names:
            yield Condition("optional output", f"the {names[-1]} output")


def _dtypes(case: Case) -> Iterator[Condition]:
    for dtype in computed_dtypes(case):
        to_float = _once(with_dtype, case, dtype, FLOAT32)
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
            undo_type = _once(with_data, case, [leaf], partial(cast, dtype=INT64))
            yield Condition("index type", f"int32 {argument.name}", undo_type, firm=False)


def _kinds(case: Case) -> Iterator[Condition]:
    for argument, leaf in leaf_operands(case):
        kind, usual = kind_of(case, leaf), usual_kind(case, leaf)
        if kind is Kind.CONSTANT_NODE:
            undo = _once(with_kind, case, [leaf], Kind.CONSTANT)
            yield Condition("Constant node", f"{argument.name} from a Constant node", undo)
        if (kind is Kind.INPUT) != (usual is Kind.INPUT):
            word = "run-time" if kind is Kind.INPUT else "constant"
            key = f"run-time {argument.name}" if kind is Kind.INPUT else "constant operand"
            yield Condition(key, f"{word} {argument.name}", _once(with_kind, case, [leaf], usual))


def _repeats(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        for argument, value in operands(case, node):
            if value in node.inputs[: argument.position]:
                is_leaf = case.is_leaf(value)
                undo = _once(with_own_copy, case, argument, case.data(value)) if is_leaf else tuple
                yield Condition("repeated operand", "a repeated operand", undo)


def _shapes(case: Case) -> Iterator[Condition]:
    if opened := open_dims(case):
        undo = _once(with_static_dims, case, [dim for dim, _ in opened])
        yield Condition("open dim", "a symbolic dim", undo)
        if unnamed := [dim for dim, name in opened if name is None]:
            yield Condition("unnamed dim", "unnamed dims", _once(_named, case, unnamed))
    for extent, key, text in ((0, "empty", "an empty tensor"), (1, "size 1", "a dim of size 1")):
        if chosen := [dim for dim in dims(case) if dim.extent == extent]:
            groups = [chosen, *(g for g in dim_groups(case) if g[0].extent == extent == 0)]
            undo = partial(map, partial(with_extent, case, extent=2), groups)
            yield Condition(key, text, undo, firm=extent == 0)
    if scalars := [leaf for leaf in tensor_leaves(case) if case.data(leaf).ndim == 0]:
        undo = _once(with_data, case, scalars, np.atleast_1d)
        yield Condition("rank 0", "rank 0", undo, firm=False)


def _named(case: Case, unnamed: list[Dim]) -> Case | None:
    result: Case | None = case
    for number, dim in enumerate(unnamed):
        result = result and with_symbolic_dims(result, [dim], f"d{number}")
    return result


def _shape_relations(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        tensors = [(a, leaf) for a, leaf in leaf_operands(case, node) if a.role.is_tensor]
        if len({case.data(leaf).shape for _, leaf in tensors}) > 1:
            by_size = sorted(
                tensors, key=lambda pair: (case.data(pair[1]).size, case.data(pair[1]).ndim)
            )
            (small, _), (large, widest) = by_size[0], by_size[-1]
            text = f"{small.name} smaller than {large.name}"
            undo = _once(_same_shapes, case, [leaf for _, leaf in tensors], case.data(widest).shape)
            yield Condition(
                "shapes differ", text if small.name != large.name else "broadcasting", undo, False
            )


def _same_shapes(case: Case, leaves: list[ir.Value], shape: tuple[int, ...]) -> Case | None:
    def stretch(data: Array) -> Array:
        data = data.reshape((1,) * (len(shape) - data.ndim) + data.shape)
        for axis, extent in enumerate(shape):
            data = resized(data, axis, extent)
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
    ("large", "large values", lambda data: np.abs(as_real(data)) >= 1000),
    ("zero", "zero", lambda data: as_real(data) == 0),
    ("negative", "negative values", lambda data: as_real(data) < 0),
]


def _values(case: Case) -> Iterator[Condition]:
    leaves = [leaf for leaf in value_leaves(case) if is_number(case.data(leaf).dtype)]
    for key, text, select in _VALUE_CLASSES:
        if holders := [leaf for leaf in leaves if select(case.data(leaf)).any()]:
            replace = partial(_made_finite if key == "infinity" else _made_ordinary, select)
            yield Condition(f"values={key}", text, _once(with_data, case, holders, replace), False)


def _made_ordinary(select: Callable[[Array], Array], data: Array) -> Array:
    return with_cells(data, select(data), counting(data.shape, data.dtype))


def _made_finite(select: Callable[[Array], Array], data: Array) -> Array:
    return with_cells(data, select(data), np.clip(as_real(data), *extremes(data.dtype)))


def _names(case: Case) -> Iterator[Condition]:
    if not all(
        re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in [*case.values, *symbols(case)]
    ):
        yield Condition("names", "unusual names", _once(with_plain_names, case))


_FINDERS = [
    _other_nodes,
    _arguments,
    _negative_settings,
    _fractional_factors,
    _resampled_channels,
    _optional_outputs,
    _kinds,
    _repeats,
    _dtypes,
    _shapes,
    _shape_relations,
    _values,
    _names,
    _opset,
    _pipeline,
]


def conditions(case: Case) -> dict[str, Condition]:
    """Everything unusual about a case, by key, whether or not a failure needs it."""
    found: dict[str, Condition] = {}
    for finder in _FINDERS:
        for condition in finder(case):
            found.setdefault(condition.key, condition)
    return found
