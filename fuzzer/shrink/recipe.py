"""Passes over the recipe. None drops its last action, which is the one at fault."""

from collections.abc import Iterator
from typing import Any

from fuzzer.graph.case import Case
from fuzzer.recipes.primitives import PRIMITIVES
from fuzzer.shrink.nodes import Proposals


def drop_actions(case: Case) -> Proposals:
    for number in reversed(range(len(case.recipe.actions) - 1)):
        yield case.with_recipe(case.recipe.without_action(number))


def use_plain_options(case: Case) -> Proposals:
    for step in case.recipe:
        for name in step.odd_options:
            yield case.with_recipe(case.recipe.replacing(step, step.with_plain_option(name)))


def simplify_calls(case: Case) -> Proposals:
    for step in case.recipe:
        for number, (primitive, *arguments) in enumerate(calls := step.calls):
            for simpler in _simpler(arguments, len(PRIMITIVES[primitive].arguments)):
                changed = [*calls[:number], [primitive, *simpler], *calls[number + 1 :]]
                yield case.with_recipe(
                    case.recipe.replacing(step, step.with_options(calls=changed))
                )


def _simpler(values: list[Any], at_least: int) -> Iterator[list[Any]]:
    for at, value in enumerate(values):
        before, after = values[:at], values[at + 1 :]
        if len(values) > at_least and (at >= at_least or at_least == 1) and value is not None:
            yield before + after
        if isinstance(value, list) and all(not isinstance(item, str) for item in value):
            yield from ([*before, inner, *after] for inner in _simpler(value, 1))
        elif type(value) is int:
            yield from ([*before, small, *after] for small in (1, 2, 3) if small < value)
        elif value == "local":
            yield [*before, "global", *after]
