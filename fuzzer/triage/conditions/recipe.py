"""Conditions on a recipe: its other actions, and its options."""

from collections.abc import Iterator
from typing import Any

from fuzzer.graph.case import Case
from fuzzer.recipes.steps import STEPS
from fuzzer.triage.conditions.condition import Condition, once

_NAMED = {"from_onnx": "kept parameters"}


def other_actions(case: Case) -> Iterator[Condition]:
    """But for legalising, which every kernel has been through."""
    recipe = case.recipe
    for number, name in enumerate(recipe.actions[:-1]):
        if not (name in STEPS and STEPS[name].legalises):
            undo = once(case.with_recipe, recipe.without_action(number))
            key = f"step={name}" if name not in _NAMED else f"option {name}"
            yield Condition(key, _NAMED.get(name, name), undo)


def odd_options(case: Case) -> Iterator[Condition]:
    for step in case.recipe:
        for name in step.odd_options:
            plainer = case.recipe.replacing(step, step.with_plain_option(name))
            text = f"{name}={_briefly(step.options[name])}"
            yield Condition(f"option {name}", text, once(case.with_recipe, plainer))


def _briefly(value: Any) -> str:
    if isinstance(value, dict):
        return ",".join(f"{key.rpartition('.')[2]}:{_briefly(item)}" for key, item in value.items())
    return "/".join(map(_briefly, value)) if isinstance(value, list) else str(value)
