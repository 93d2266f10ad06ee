"""Passes over a node's arguments."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fuzzer.graph.arguments import Argument, arguments, data_shape, operands
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.operators.enums import enum_values
from fuzzer.operators.roles import Role
from fuzzer.operators.schemas import Option
from fuzzer.shrink.nodes import Proposals

MAX_ENTRIES_TRIED_SINGLY = 12


def drop_optional_arguments(case: Case) -> Proposals:
    """All of a node's attributes at once, since most are idle, and then each argument in turn."""
    for node in case.nodes:
        given = [a for a in arguments(case, node) if a.optional and a.is_given]
        attributes = [argument for argument in given if argument.is_attribute]
        alone = [[argument] for argument in given]
        for dropped in [attributes, *alone] if len(attributes) > 2 else alone:
            draft = Draft(case)
            for argument in dropped:
                draft.write(argument, None)
            yield draft.finish()


def drop_variadic_operands(case: Case) -> Proposals:
    for argument, _ in operands(case):
        others = [v for at, v in enumerate(argument.node.inputs) if at != argument.position]
        if argument.formal.option == Option.Variadic and others:
            yield Draft(case).set_operands(argument.node, others).finish()


def drop_list_entries(case: Case) -> Proposals:
    """Remove one axis from all the lists that go by `axes`, such as a slice's four."""
    for node in case.nodes:
        lists = {a: a.read(case) for a in arguments(case, node) if a.role.is_setting}
        lists = {a: value for a, value in lists.items() if isinstance(value, list) and value}
        length = min(map(len, lists.values()), default=0)
        for at in range(length if length > 1 else 0):
            draft = Draft(case)
            for argument, value in lists.items():
                draft.write(argument, [v for i, v in enumerate(value) if i % length != at])
            yield draft.finish()


def simplify_settings(case: Case) -> Proposals:
    for argument in arguments(case):
        if not argument.role.carries_values and argument.role not in (Role.COORDINATES, Role.DTYPE):
            for value in _simpler(case, argument, argument.read(case)):
                yield Draft(case).write(argument, value).finish()


def _simpler(case: Case, argument: Argument, value: Any) -> Iterator[Any]:
    if argument.role is Role.ENUM and value in (
        known := enum_values(argument.schema, argument.name)
    ):
        yield from known[: known.index(value)]
    if (
        not isinstance(value, list | int | float)
        or (old := np.array(value)).dtype.kind not in "iufb"
    ):
        return
    for constant in (0, 1):
        yield np.full_like(old, constant).tolist()
    if argument.role in (Role.AXIS, Role.AXES):
        yield (old % max(len(data_shape(case, argument.node) or ()), 1)).tolist()
    for at in range(min(old.size, MAX_ENTRIES_TRIED_SINGLY) if old.dtype.kind != "b" else 0):
        for entry in _simpler_numbers(old.flat[at].item()):
            new = old.copy()
            new.flat[at] = entry
            yield new.tolist()


def _simpler_numbers(number: float) -> list[float]:
    if isinstance(number, int):
        nearer = [-number, -1, int(number / 2), number - (1 if number > 0 else -1)]
        return list(dict.fromkeys([0, 1, 2, *(nearer if abs(number) < 1 << 16 else [9, -9])]))
    return [0, 1, 2, 0.5, *([round(number), round(number * 4) / 4] if np.isfinite(number) else [])]
