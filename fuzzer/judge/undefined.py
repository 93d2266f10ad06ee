"""Whether what the spec leaves open excuses a failure. An excuse has to be earned."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import arguments
from fuzzer.graph.case import Case, name_of
from fuzzer.graph.draft import Draft
from fuzzer.graph.tensors import is_tensor
from fuzzer.judge.compare import compare, differing_cells
from fuzzer.judge.context import VerdictContext
from fuzzer.judge.failure import Failure
from fuzzer.operators.call import Call, Changes
from fuzzer.operators.dtypes import as_real
from fuzzer.operators.preconditions.violation import Results, Violation
from fuzzer.vocabulary import Stage, Symptom


@dataclass(frozen=True)
class Excuse:
    node: ir.Node
    violation: Violation


def excuse_or_remainder(
    context: VerdictContext, violations_of: Callable[[Call], Iterable[Violation]]
) -> Excuse | Failure | None:
    """The failure is what is left in a repaired case."""
    offered = list(excuses(context.failure, context.calls, violations_of))
    for excuse in offered:
        if not (excuse.violation.repair or excuse.violation.reading or excuse.violation.allows):
            return excuse
    if mendable := next((each for each in offered if each.violation.repair), None):
        repaired = _changed(context.case, mendable.node, mendable.violation.repair)
        remains = context.repairs_left and context.tester.reproduce(context.failure, repaired)
        return remains or mendable
    read = next((each for each in offered if _is_the_other_reading(context, each)), None)
    return read or _covering_every_wrong_cell(context, offered)


def excuses(
    failure: Failure,
    calls: Iterable[tuple[ir.Node, Call]],
    violations_of: Callable[[Call], Iterable[Violation]],
) -> Iterator[Excuse]:
    """Those that could cover such a failure, whether or not they are earned."""
    for node, call in calls:
        for violation in violations_of(call):
            if violation.values_only and failure.symptom is not Symptom.WRONG_VALUE:
                continue
            if failure.stage is Stage.RUN or not _is_in_the_data(failure.case, node, violation):
                yield Excuse(node, violation)


def _is_in_the_data(case: Case, node: ir.Node, violation: Violation) -> bool:
    """Of the inputs, which TVM has not seen before it runs."""
    inputs = case.input_sets[0]
    names = {at: name_of(node.inputs[at]) if isinstance(at, int) else "" for at in violation.repair}
    return bool(names) and all(
        name in inputs and inputs[name].shape == np.shape(violation.repair[at])
        for at, name in names.items()
    )


def _changed(case: Case, node: ir.Node, changes: Changes) -> Case | None:
    """The node may be of a copy of the case, in which a branch is inlined."""
    own = case.twin(node)
    if own is None or own.op_type != node.op_type:
        return None
    draft = Draft(case)
    for argument in arguments(case, own):
        operand, at = (
            argument.operand,
            argument.name if argument.is_attribute else argument.position,
        )
        if at not in changes:
            continue
        if operand is None:
            draft.write(argument, changes[at])
        elif case.is_leaf(operand):
            draft.set_data(operand, changes[at])
        else:
            add = draft.add_constant if argument.role.is_setting else draft.add_input
            draft.set_operand(own, argument.position or 0, add(argument.name, changes[at]))
    return draft.finish()


def _is_the_other_reading(context: VerdictContext, excuse: Excuse) -> bool:
    mismatch = context.mismatch
    if not (excuse.violation.reading and mismatch):
        return False
    read = context.tester.oracle.accept(
        _changed(context.case, excuse.node, excuse.violation.reading)
    )
    if read is None:  # nothing says what that reading gives
        return True
    return compare(mismatch.actual, read.expected[0][mismatch.position], context.tolerance) is None


def _covering_every_wrong_cell(context: VerdictContext, offered: list[Excuse]) -> Excuse | None:
    bounded = [(each, allows) for each in offered if (allows := each.violation.allows)]
    mismatch = context.mismatch
    if not (bounded and mismatch):
        return None
    if not (is_tensor(mismatch.actual) and is_tensor(mismatch.expected)):
        return bounded[0][0]
    wrong = differing_cells(mismatch.actual, mismatch.expected, context.tolerance)
    output = name_of(context.case.graph.outputs[mismatch.position])
    for excuse, allows in bounded:
        made = [name_of(each) for each in excuse.node.outputs]
        if output not in made:  # later nodes have moved the cells, and none of them fails alone
            return excuse
        results = Results(made.index(output), as_real(mismatch.actual), as_real(mismatch.expected))
        with np.errstate(all="ignore"):
            wrong = wrong & ~np.asarray(allows(results))
        if not wrong.any():
            return excuse
    return None
