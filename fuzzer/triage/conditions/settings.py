"""Conditions on a node's arguments."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import (
    Argument,
    arguments,
    data_shape,
    schema_of,
    setting,
    shape_of,
)
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.text import attribute_text
from fuzzer.operators import schemas
from fuzzer.operators.enums import enum_values
from fuzzer.operators.families import members
from fuzzer.operators.roles import Role
from fuzzer.triage.conditions.condition import Condition, once


def _written(case: Case, argument: Argument, value: object) -> Case | None:
    return Draft(case).write(argument, value).finish()


def given_arguments(case: Case) -> Iterator[Condition]:
    for argument in arguments(case):
        name, value = argument.name, argument.read(case)
        if not argument.is_given or (argument.role is Role.DTYPE and not argument.optional):
            continue
        undo = once(_written, case, argument, None) if argument.optional else tuple
        if not argument.is_attribute:
            if argument.optional:
                is_empty = value == []
                text = f"an empty {name}" if is_empty else f"{name} given"
                yield Condition(f"{name}=empty" if is_empty else name, text, undo, firm=is_empty)
        elif value != schemas.default(argument.schema, name):
            text = f"{name}={_attribute_in_words(argument)}"
            if argument.role is Role.ENUM and not argument.optional:
                others = [v for v in enum_values(argument.schema, name) if v != value]
                undo = partial(map, partial(_written, case, argument), others)
            if argument.role in (Role.ENUM, Role.FLAG):
                yield Condition(text, text, undo)
            elif argument.optional and argument.role is not Role.OTHER:
                yield Condition(name, text, undo, firm=name != "num_outputs")


def _attribute_in_words(argument: Argument) -> str:
    attribute = argument.node.attributes[argument.name]
    is_dtype = argument.role is Role.DTYPE and attribute.value in set(ir.DataType)
    if is_dtype and attribute.value != ir.DataType.UNDEFINED:
        return ir.DataType(attribute.value).numpy().name
    return attribute_text(attribute)


def negative_settings(case: Case) -> Iterator[Condition]:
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


def fractional_factors(case: Case) -> Iterator[Condition]:
    for argument in arguments(case):
        factors = argument.read(case) if argument.role is Role.PER_AXIS else None
        if factors and np.any(np.array(factors) % 1):
            text = f"fractional {argument.name}"
            yield Condition(
                text, text, once(_written, case, argument, np.ceil(factors).tolist()), False
            )


def odd_resampling(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        before, after = data_shape(case, node), shape_of(case, node.outputs[0])
        if node.op_type not in members("resize") or not before or not after:
            continue
        ratios = [
            Fraction(b, a) if a and b else Fraction(1) for b, a in zip(before, after, strict=False)
        ]
        channels = [axis for axis, ratio in enumerate(ratios[:2]) if ratio != 1 and len(ratios) > 2]
        # At even over odd, the centres of some cells fall exactly between two source cells.
        tied = [axis for axis, r in enumerate(ratios) if r.numerator % 2 == 0 and r.denominator > 1]
        if channels:
            undo = once(_not_resampled, case, node, channels)
            yield Condition("channels", "a change of batch or channel size", undo)
        if tied and setting(case, node, "mode") == "nearest":
            undo = once(_not_resampled, case, node, tied)
            yield Condition("tie", "sizes that hit a rounding tie", undo, firm=False)


def _not_resampled(case: Case, node: ir.Node, kept: list[int]) -> Case | None:
    draft, shape = Draft(case), data_shape(case, node) or ()
    for argument in arguments(case, node):
        if argument.role in (Role.SHAPE, Role.PER_AXIS) and (old := argument.read(case)):
            pairs = zip(setting(case, node, "axes") or range(len(shape)), old, strict=False)
            same = shape if argument.role is Role.SHAPE else [1] * len(shape)
            draft.write(argument, [same[a] or v if a % len(shape) in kept else v for a, v in pairs])
    return draft.finish()


def optional_outputs(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        schema = schema_of(case, node)
        formals = zip(schema.outputs, node.outputs, strict=False) if schema else []
        given = [
            (f.name, out) for f, out in formals if f.option == schemas.Option.Optional and out.name
        ]
        used = [(name, out) for name, out in given if out.uses() or out.is_graph_output()]
        for name, _ in (used or given)[-1:]:
            yield Condition("optional output", f"the {name} output")
