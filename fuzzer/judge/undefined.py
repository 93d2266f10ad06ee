"""The preconditions that a failing case breaks, in ways that could excuse the failure."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import onnx_ir as ir

from fuzzer.graph.case import name_of
from fuzzer.graph.tensors import is_tensor
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.operators.call import Call
from fuzzer.operators.dtypes import as_real
from fuzzer.operators.preconditions import Violation, violations
from fuzzer.vocabulary import Stage, Symptom


@dataclass(frozen=True)
class BrokenPrecondition:
    operator: str
    violation: Violation
    leaf: ir.Value | None  # that holds the offending values, unless they are computed


def broken_preconditions(
    failure: Failure, calls: Iterable[tuple[ir.Node, Call]]
) -> Iterator[BrokenPrecondition]:
    case = failure.case
    for node, call in calls:
        for violation in violations(call):
            if violation.values_only and failure.symptom is not Symptom.WRONG_VALUE:
                continue
            if violation.rounding_only and not _is_off_by_one(failure):
                continue
            operand = node.inputs[violation.operand.position] if violation.operand else None
            value = case.values.get(name_of(operand))
            if value is not None and case.is_input(value) and failure.stage is not Stage.RUN:
                continue  # TVM has not seen that data yet
            leaf = value if case.is_leaf(value) else None
            yield BrokenPrecondition(call.operator, violation, leaf)


def _is_off_by_one(failure: Failure) -> bool:
    mismatch = failure.evidence
    if not isinstance(mismatch, Mismatch):
        return False
    if not (is_tensor(mismatch.actual) and is_tensor(mismatch.expected)):
        return False
    return bool(np.all(np.abs(as_real(mismatch.actual) - as_real(mismatch.expected)) <= 1))
