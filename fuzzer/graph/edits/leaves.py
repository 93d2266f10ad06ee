"""Edits of how a tensor reaches a node, and of its dtype."""

from collections.abc import Callable, Iterable
from enum import Enum

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import Argument, arguments, role_of
from fuzzer.graph.case import Case, name_of
from fuzzer.graph.draft import Draft
from fuzzer.graph.tensors import Array, as_ir_tensor, convert
from fuzzer.operators.dtypes import from_code, is_number, to_code
from fuzzer.operators.roles import Role


class Kind(Enum):
    """TVM's importer treats each of these differently."""

    INPUT = "a run-time input"
    CONSTANT = "a constant"
    CONSTANT_NODE = "a Constant node"


def kind_of(case: Case, leaf: ir.Value) -> Kind:
    if case.is_input(leaf):
        return Kind.INPUT
    return Kind.CONSTANT if leaf.producer() is None else Kind.CONSTANT_NODE


def usual_kind(case: Case, leaf: ir.Value) -> Kind:
    return Kind.CONSTANT if role_of(case, leaf).is_setting else Kind.INPUT


def add_leaf(draft: Draft, kind: Kind, stem: str, data: Array) -> ir.Value:
    if kind is Kind.CONSTANT_NODE:
        return draft.add_node("Constant", [], {"value": as_ir_tensor(data)})
    return (draft.add_input if kind is Kind.INPUT else draft.add_constant)(stem, data)


def with_kind(case: Case, leaves: Iterable[ir.Value], kind: Kind) -> Case | None:
    draft = Draft(case)
    for leaf in leaves:
        draft.redirect(leaf, add_leaf(draft, kind, name_of(leaf), case.data(leaf)))
    return draft.finish()


def with_constant_settings(case: Case) -> Case | None:
    """The case with run-time axes and the like made constants. None if it has none."""
    settings = [value for value in case.graph.inputs if role_of(case, value).is_setting]
    return with_kind(case, settings, Kind.CONSTANT) if settings else None


def with_own_copy(case: Case, argument: Argument, data: Array) -> Case | None:
    """Give an operand an input that nothing else reads."""
    draft = Draft(case)
    copy = draft.add_input(argument.name, data)
    return draft.set_operand(argument.node, argument.position or 0, copy).finish()


def with_data(
    case: Case, leaves: Iterable[ir.Value], change: Callable[[Array], Array]
) -> Case | None:
    draft = Draft(case)
    for leaf in leaves:
        draft.map_data(leaf, change)
    return draft.finish()


def value_leaves(case: Case) -> list[ir.Value]:
    """The leaves whose elements are computed with, as opposed to settings and indices."""
    roles = (Role.DATA, Role.SCALAR, Role.COORDINATES)
    return [leaf for leaf in case.leaves if role_of(case, leaf) in roles]


def dtype_attributes(case: Case) -> list[tuple[Argument, np.dtype]]:
    given = [a for a in arguments(case) if a.role is Role.DTYPE and a.read(case)]
    return [(argument, from_code(argument.read(case))) for argument in given]


def computed_dtypes(case: Case) -> list[np.dtype]:
    """The dtypes that the model's author chose, rather than ONNX."""
    held = [case.data(leaf).dtype for leaf in value_leaves(case)]
    named = [dtype for _, dtype in dtype_attributes(case)]
    return [d for d in dict.fromkeys(held + named) if is_number(d) or d.kind == "b"]


def with_dtype(
    case: Case, old: np.dtype, new: np.dtype, change: Callable[[Array, np.dtype], Array] = convert
) -> Case | None:
    """Compute in another dtype wherever the model computes in `old`."""
    draft = Draft(case)
    for leaf in value_leaves(case):
        if case.data(leaf).dtype == old:
            draft.map_data(leaf, lambda data: change(data, new))
    for argument, dtype in dtype_attributes(case):
        if dtype == old and argument.name != "stash_type":
            draft.write(argument, to_code(new))
    return draft.finish()
