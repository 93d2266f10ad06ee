"""Mutators of which operands and results a node has, and of how its operands reach it."""

from itertools import permutations
from random import Random

import onnx_ir as ir

from fuzzer.graph.arguments import (
    arguments,
    data_shape,
    dtype_of,
    leaf_operands,
    operands,
    schema_of,
    shape_of,
)
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft, operand_dtype
from fuzzer.graph.edits.leaves import Kind, add_leaf, kind_of, with_kind
from fuzzer.graph.tensors import varied
from fuzzer.mutate.spellings import awkward_names, clashing_names
from fuzzer.operators.roles import Role
from fuzzer.operators.schemas import Option
from fuzzer.vocabulary import Pipeline


def repeat_operand(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Feed one value to two operands of a node, which invites rewrites such as x - x."""
    pairs = [
        (kept, argument)
        for (_, kept), (argument, replaced) in permutations(operands(case, node), 2)
        if dtype_of(kept) == dtype_of(replaced) and kept is not replaced
    ]
    if not pairs:
        return None
    kept, argument = rng.choice(pairs)
    return Draft(case).set_operand(node, argument.position or 0, kept).finish()


def swap_operands(case: Case, node: ir.Node, rng: Random) -> Case | None:
    data = [value for argument, value in operands(case, node) if argument.role is Role.DATA]
    if len(data) < 2 or len(data) != len(node.inputs):
        return None
    return Draft(case).set_operands(node, rng.sample(data, len(data))).finish()


def add_operands(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Give a variadic node more operands: new ones, or those that it has, again."""
    given = operands(case, node)
    if not given or given[-1][0].formal.option != Option.Variadic:
        return None
    draft, values = Draft(case), list(node.inputs)
    only_repeats = rng.random() < 0.5
    for _ in range(rng.randint(1, 4)):
        _, model = rng.choice(given)
        if not only_repeats and case.is_leaf(model):
            data = case.data(model)
            model = draft.add_input("x", varied(data.shape, data.dtype, rng))
        values.insert(rng.randint(0, len(values)), model)
    return draft.set_operands(node, values).finish()


def drop_operand(case: Case, node: ir.Node, rng: Random) -> Case | None:
    given = operands(case, node)
    if len(given) < 2 or given[-1][0].formal.option != Option.Variadic:
        return None
    kept = rng.sample(list(node.inputs), rng.randrange(1, len(given)))
    return Draft(case).set_operands(node, kept).finish()


def add_optional_operand(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Supply a bias, a bound or the like, guessing its shape from its neighbours'."""
    absent = [
        a for a in arguments(case, node) if a.optional and not a.is_given and a.role.carries_values
    ]
    if not absent:
        return None
    argument = rng.choice(absent)
    result = shape_of(case, node.outputs[0]) or ()
    last = shape_of(case, node.inputs[-1]) if node.inputs else None
    guesses = [(), last, last, result[1:2], result[-1:], result, data_shape(case, node)]
    guess = rng.choice(guesses)
    shape = guess if guess and argument.role is not Role.SCALAR else ()
    data = varied([extent or 1 for extent in shape], operand_dtype(argument), rng)
    draft = Draft(case)
    leaf = add_leaf(draft, rng.choice([Kind.INPUT, Kind.CONSTANT]), argument.name, data)
    return draft.set_operand(node, argument.position or 0, leaf).finish()


def add_optional_outputs(case: Case, node: ir.Node, rng: Random) -> Case | None:
    schema = schema_of(case, node)
    if schema is None or node.graph is not case.graph or len(node.outputs) >= len(schema.outputs):
        return None
    draft = Draft(case)
    count = rng.randint(len(node.outputs) + 1, len(schema.outputs))
    added = [
        draft.add_output(node, formal.name) for formal in schema.outputs[len(node.outputs) : count]
    ]
    return draft.set_outputs([*case.graph.outputs, *added]).finish()


def change_kind(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Pass an operand as a run-time input, a constant or a Constant node."""
    leaves = [leaf for _, leaf in leaf_operands(case, node)]
    if not leaves:
        return None
    leaf = rng.choice(leaves)
    others = [kind for kind in Kind if kind is not kind_of(case, leaf)]
    return with_kind(case, [leaf], rng.choice(others))


def all_constant(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """With no run-time operand, the importer or FoldConstant computes the result itself."""
    inputs = [leaf for _, leaf in leaf_operands(case, node) if case.is_input(leaf)]
    return with_kind(case, dict.fromkeys(inputs), Kind.CONSTANT) if inputs else None


def keep_parameters(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Make some operands weights, which the importer then has to find among its parameters."""
    inputs = [leaf for _, leaf in leaf_operands(case, node) if case.is_input(leaf)]
    chosen = [leaf for leaf in dict.fromkeys(inputs) if rng.random() < 0.6]
    weighted = with_kind(case, chosen, Kind.CONSTANT) if chosen else case
    if weighted is None or not weighted.graph.initializers:
        return None
    if rng.random() < 0.3 and (twin := weighted.twin(node)):  # it looks them up by name
        weighted = rng.choice([awkward_names, clashing_names])(weighted, twin, rng) or weighted
    return weighted.with_pipeline(Pipeline.KEEP_PARAMS)
