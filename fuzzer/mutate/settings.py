"""Mutators of attributes, and of the operands that do an attribute's job."""

from random import Random
from typing import Any

import onnx_ir as ir

from fuzzer.graph.arguments import Argument, arguments, data_shape, setting, shape_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.mutate.proposals import (
    FOLLOW_AXES,
    Context,
    can_propose,
    kinds_proposed,
    propose,
    with_extreme_entry,
)
from fuzzer.mutate.traits import traits_of_value
from fuzzer.operators.roles import Role

DRAWS_FOR_A_TRAIT = 12


def flip_setting(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Give one setting another value, whether it had one or not."""
    return _redraw(case, node, rng, count=1)


def flip_settings(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Change several settings at once, since some are valid or matter only together."""
    return _redraw(case, node, rng, count=rng.randint(2, 4))


def drop_optional(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Leave out an optional attribute or operand, so that TVM has to supply the default."""
    given = [a for a in arguments(case, node) if a.optional and a.is_given]
    return Draft(case).write(rng.choice(given), None).finish() if given else None


def exchange_settings(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Give one optional setting in place of another, as some exclude each other."""
    optional = [a for a in arguments(case, node) if a.optional and can_propose(a)]
    given, absent = [a for a in optional if a.is_given], [a for a in optional if not a.is_given]
    if not (given and absent):
        return None
    dropped = rng.choice(given)
    alike = [a for a in absent if a.is_attribute == dropped.is_attribute]
    added = rng.choice(alike if alike and rng.random() < 0.7 else absent)
    return _write_proposals(Draft(case).write(dropped, None), [added], rng)


def extreme_setting(case: Case, node: ir.Node, rng: Random) -> Case | None:
    candidates = [a for a in arguments(case, node) if "extreme" in kinds_proposed(a.role)]
    if not candidates:
        return None
    argument = rng.choice(candidates)
    return redrawn_to(case, argument, f"{argument.name} extreme", rng)


def redrawn_to(case: Case, argument: Argument, trait: str, rng: Random) -> Case | None:
    """With a value of the setting that has this trait."""
    return _write_proposals(Draft(case), _with_followers(case, [argument]), rng, trait)


def _redraw(case: Case, node: ir.Node, rng: Random, count: int) -> Case | None:
    candidates = [a for a in arguments(case, node) if can_propose(a)]
    if len(candidates) < min(count, 2):
        return None
    chosen = rng.sample(candidates, min(count, len(candidates)))
    return _write_proposals(Draft(case), _with_followers(case, chosen), rng)


def _with_followers(case: Case, chosen: list[Argument]) -> list[Argument]:
    if any(argument.role is Role.AXES for argument in chosen):
        others = arguments(case, chosen[0].node)
        chosen = [*chosen, *(a for a in others if a.role in FOLLOW_AXES and a.is_given)]
    return sorted(chosen, key=lambda argument: argument.role not in (Role.AXIS, Role.AXES))


def _write_proposals(
    draft: Draft, chosen: list[Argument], rng: Random, trait: str = ""
) -> Case | None:
    """Write a proposed value for each argument. The first has `trait`, if one is given."""
    case, node = draft.case, chosen[0].node
    settings = {
        a.name: setting(case, node, a.name) for a in arguments(case, node) if a.role.is_setting
    }
    shape, result_shape = (
        tuple(2 if extent is None else extent for extent in known or ())
        for known in (data_shape(case, node), shape_of(case, node.outputs[0]))
    )
    for argument in chosen:
        context = Context(argument, shape, result_shape, settings, rng)
        if not trait or argument is not chosen[0]:
            settings[argument.name] = propose(context)
        elif (value := _proposal_with(trait, context)) is not None:
            settings[argument.name] = value
        else:
            return None
        draft.write(argument, settings[argument.name])
    return draft.finish()


def _proposal_with(trait: str, context: Context) -> Any:
    drawn = (propose(context) for _ in range(DRAWS_FOR_A_TRAIT))
    if trait.endswith("extreme"):
        drawn = (with_extreme_entry(each, context.argument, context.rng) for each in drawn)
    return next((each for each in drawn if trait in traits_of_value(context.argument, each)), None)
