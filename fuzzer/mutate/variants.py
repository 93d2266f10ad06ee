"""Mutators that run the same graph another way: dtype, opset, sibling operator or pipeline."""

from random import Random

import onnx_ir as ir

from fuzzer.graph.arguments import dtype_of, leaf_operands, operands
from fuzzer.graph.case import Case
from fuzzer.graph.edits.leaves import with_data, with_dtype
from fuzzer.graph.edits.versions import distinct_opsets, with_operator, with_opset
from fuzzer.graph.tensors import convert
from fuzzer.mutate.proposals import DTYPES
from fuzzer.operators.families import siblings
from fuzzer.operators.schemas import allowed_dtypes
from fuzzer.vocabulary import Pipeline


def change_dtype(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Compute in another of the dtypes that the schema allows, throughout the graph."""
    choices = [
        (old, new)
        for argument, value in operands(case, node)
        if argument.role.carries_values and (old := dtype_of(value)) in DTYPES
        for new in DTYPES
        if new != old and new in allowed_dtypes(argument.formal)
    ]
    return with_dtype(case, *rng.choice(choices)) if choices else None


def mix_dtypes(case: Case, node: ir.Node, rng: Random) -> Case | None:
    """Change only the operands of one type variable, such as the indices or an exponent."""
    leaves = [(a, leaf) for a, leaf in leaf_operands(case, node) if case.data(leaf).dtype in DTYPES]
    if len({argument.formal.type_str for argument, _ in leaves}) < 2:
        return None
    formal = rng.choice(leaves)[0].formal
    dtype = rng.choice([d for d in DTYPES if d in allowed_dtypes(formal)] or DTYPES)
    bound = {leaf: None for argument, leaf in leaves if argument.formal.type_str == formal.type_str}
    return with_data(case, bound, lambda data: convert(data, dtype))


def change_opset(case: Case, node: ir.Node, rng: Random) -> Case | None:
    others = [opset for opset in distinct_opsets(case) if opset != case.opset]
    return with_opset(case, rng.choice(others)) if others else None


def swap_for_sibling(case: Case, node: ir.Node, rng: Random) -> Case | None:
    others = siblings(node.op_type)
    return with_operator(case, node, rng.choice(others)) if others else None


def change_pipeline(case: Case, node: ir.Node, rng: Random) -> Case | None:
    choices = [Pipeline.FUSED, Pipeline.FUSED]
    if case.graph.initializers:
        choices.append(Pipeline.KEEP_PARAMS)
    return case.with_pipeline(rng.choice(choices))
