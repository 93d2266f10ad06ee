"""Mutators that say the same thing in another way."""

import string
from random import Random

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import arguments, leaf_operands, shape_of
from fuzzer.graph.case import Case, name_of
from fuzzer.graph.draft import Draft, operand_dtype
from fuzzer.graph.names import renamed, symbols
from fuzzer.graph.tensors import short_attribute
from fuzzer.operators.roles import Role

# As exporters write them; and names that clash once a compiler has cleaned them up.
NAMES = [
    "0",
    "1",
    "input.1",
    "input_1",
    "onnx::Add_7",
    "Add_7",
    "/a/b:0",
    "a b",
    "größe",
    "main",
    "lv",
    "_",
]
SYMBOLS = ["batch size", "n + 1", "2*n", "n - 1", "n/2", "0", "?", "größe"]


def awkward_names(case: Case, node: ir.Node, rng: Random) -> Case | None:
    kept = {*map(name_of, node.outputs)}
    old = [name for name in case.values if name not in kept]
    new = [name for name in rng.sample(NAMES, len(NAMES)) if name not in case.values]
    new_symbols = dict(zip(symbols(case), rng.sample(SYMBOLS, len(SYMBOLS)), strict=False))
    return renamed(case, dict(zip(old, new, strict=False)), new_symbols)


def short_constant(case: Case, node: ir.Node, rng: Random) -> Case | None:
    candidates = [
        (leaf, attribute)
        for _, leaf in leaf_operands(case, node)
        if (attribute := short_attribute(case.data(leaf))) is not None
    ]
    if not candidates:
        return None
    (leaf, attribute), draft = rng.choice(candidates), Draft(case)
    constant = draft.add_node("Constant", [], {attribute.name: attribute})
    return draft.redirect(leaf, constant).finish()


def empty_for_absent(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Exporters often pass an empty list where they mean none."""
    lists = (Role.AXES, Role.SHAPE, Role.PER_AXIS, Role.REGION, Role.PARTS)
    absent = [
        a for a in arguments(case, node) if not (a.is_attribute or a.is_given) and a.role in lists
    ]
    if not absent:
        return None
    argument = rng.choice(absent)
    return Draft(case).write(argument, np.zeros(0, operand_dtype(argument))).finish()


def redraw_equation(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Label dims of equal extent alike or not; with an ellipsis, capitals or no right-hand side."""
    equations = [argument for argument in arguments(case, node) if argument.name == "equation"]
    shapes = [shape_of(case, value) or () for value in node.inputs]
    if not equations:
        return None
    unused = rng.sample(rng.choice([string.ascii_lowercase, string.ascii_letters]), 26)
    letters = {extent: [unused.pop(), unused.pop()] for shape in shapes for extent in shape}
    terms = ["".join(rng.choice(letters[extent]) for extent in shape) for shape in shapes]
    ellipsis = "..." * (rng.random() < 0.25)
    terms = [ellipsis + term[1:] if ellipsis else term for term in terms]
    used = sorted(set("".join(terms)) - {"."})
    result = ellipsis + "".join(rng.sample(used, rng.randint(0, len(used))))
    equation = rng.choice([",", ", "]).join(terms) + f"->{result}" * (rng.random() < 0.8)
    return Draft(case).write(equations[0], equation).finish()
