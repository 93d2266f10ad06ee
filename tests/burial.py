"""Hide a case in a larger, healthy graph that computes with its inputs and results."""

from random import Random

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import dtype_of, role_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.tensors import varied
from fuzzer.operators.dtypes import BOOL, FLOAT32

UNARY = ["Neg", "Abs", "Relu", "Sigmoid", "Tanh", "Sin", "Softsign", "Transpose"]
BINARY = ["Add", "Sub", "Mul", "Max", "MatMul"]


def buried(case: Case, nodes: int, rng: Random) -> Case:
    """Exact round trips go before and after the case, and unrelated arithmetic beside it."""
    draft = Draft(case)
    for value in case.graph.inputs:
        if role_of(case, value).carries_values:
            readers = list(draft.value(value).uses())
            passed_on = _round_trip(draft, value, rng)
            for reader, position in readers:
                reader.replace_input_with(position, passed_on)
    outputs = [_round_trip(draft, output, rng) for output in case.graph.outputs]

    beside = [draft.add_input("beside", varied([4, 4], FLOAT32, rng)) for _ in range(2)]
    for _ in range(max(nodes - draft.graph.num_nodes(), 1)):
        operator = rng.choice(UNARY + BINARY)
        operands = [beside[-1]] + [rng.choice(beside[:2])] * (operator in BINARY)
        beside.append(draft.add_node(operator, operands))
    outputs.insert(rng.randint(0, len(outputs)), beside[-1])
    result = draft.set_outputs(outputs).finish()
    assert result is not None
    return result


def _round_trip(draft: Draft, value: ir.Value, rng: Random) -> ir.Value:
    dtype = dtype_of(value)
    choices = ["Identity"]
    if dtype == BOOL:
        choices = ["Not"]
    elif dtype in (FLOAT32, np.dtype("float16")):
        choices = ["Neg", "Transpose"] if value.shape else ["Neg"]
    for _ in range(rng.randint(1, 2)):
        operator = rng.choice(choices)
        value = draft.add_node(operator, [draft.add_node(operator, [value])])
    return value
