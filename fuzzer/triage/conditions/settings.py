"""Conditions on a node's arguments."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from fuzzer.graph.arguments import (
    Argument,
    arguments,
    schema_of,
)
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.text import setting_text
from fuzzer.operators import schemas
from fuzzer.operators.dtypes import LARGE, as_real
from fuzzer.operators.enums import enum_values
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
            text = setting_text(argument.node, argument.node.attributes[name])
            if argument.role is Role.ENUM and not argument.optional:
                others = [v for v in enum_values(argument.schema, name) if v != value]
                undo = partial(map, partial(_written, case, argument), others)
            if argument.role in (Role.ENUM, Role.FLAG):
                yield Condition(text, text, undo)
            elif argument.optional and argument.role is not Role.OTHER:
                yield Condition(name, text, undo, firm=name != "num_outputs")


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


def extreme_settings(case: Case) -> Iterator[Condition]:
    for argument in arguments(case):
        value = argument.read(case) if argument.role.is_setting else None
        numbers = np.array(value if isinstance(value, list | int) else [])
        if numbers.dtype.kind == "i" and (is_huge := np.abs(as_real(numbers)) >= LARGE).any():
            smaller = np.where(is_huge, np.sign(numbers) * (LARGE // 10), numbers).tolist()
            text = f"huge {argument.name}"
            yield Condition(text, text, once(_written, case, argument, smaller), firm=False)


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
