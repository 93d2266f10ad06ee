"""The rules that give a failure its verdict. The first that applies decides; none means a bug."""

from collections.abc import Callable

import numpy as np
import onnx_ir as ir

from fuzzer.execute.outcome import Ending, Fault
from fuzzer.graph.arguments import operands, shape_of
from fuzzer.graph.case import Case
from fuzzer.graph.cuts import inline_branch
from fuzzer.graph.draft import Draft
from fuzzer.graph.extents import open_dims
from fuzzer.graph.tensors import counting, is_tensor, with_cells
from fuzzer.judge import precision, recipe_rules
from fuzzer.judge.context import Diagnosis, VerdictContext
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.judge.messages import sounds_deliberate
from fuzzer.judge.tester import Tester
from fuzzer.judge.undefined import broken_preconditions
from fuzzer.operators.dtypes import LARGE, as_real, is_float, is_integer
from fuzzer.operators.preconditions import Violation
from fuzzer.operators.quirks import quirk
from fuzzer.vocabulary import Symptom, Verdict

MAX_REPAIRS = 3


def declined_on_purpose(context: VerdictContext) -> Diagnosis | None:
    evidence, message = context.failure.evidence, context.failure.message or ""
    # After a step, what TVM declines is what the step has made of a model that it had accepted.
    raised = isinstance(evidence, Fault) and evidence.ending is Ending.RAISED
    raised &= not context.case.recipe
    if raised and sounds_deliberate(message) and _uses_what_is_named(context.case, message):
        return context.rule(Verdict.UNSUPPORTED, "", f"TVM declines on purpose: {message}")
    return None


def _uses_what_is_named(case: Case, message: str) -> bool:
    words = message.lower()
    if "nonetype" in words:  # it misread the model and then complained about the result
        return False
    if "shapeexpr" in words:
        return "Shape" in case.operators
    if not any(word in words for word in ("dynamic", "constant", "symbolic", "static")):
        return True
    return (
        case.keeps_parameters
        or bool(open_dims(case))
        or any(
            not case.is_leaf(value) or (case.is_input(value) and argument.role.is_setting)
            for argument, value in operands(case)
        )
    )


def cannot_be_fed(context: VerdictContext) -> Diagnosis | None:
    ends = (*context.case.graph.inputs, *context.case.graph.outputs)
    is_packed = any(
        value.dtype and value.dtype.is_integer() and value.dtype.bitwidth < 8 for value in ends
    )
    if is_packed and context.failure.symptom is Symptom.RUN_ERROR:
        topic = "integers narrower than a byte"
        reason = f"TVM's runtime does not exchange {topic} with numpy."
        return context.rule(Verdict.UNSUPPORTED, topic, reason)
    return None


def has_a_branch_that_cannot_run(context: VerdictContext) -> Diagnosis | None:
    """ONNX Runtime checks only the branch that it takes, while TVM imports both."""
    case = context.case
    for node in case.main_nodes if isinstance(context.failure.evidence, Fault) else ():
        for branch in ("then_branch", "else_branch") if node.op_type == "If" else ():
            if not context.tester.oracle.accept(inline_branch(case, node, branch)):
                topic = "a branch that could not run if it were taken"
                return context.rule(Verdict.UNSPECIFIED, topic, f"ONNX does not define {topic}.")
    return None


def breaks_a_precondition(context: VerdictContext) -> Diagnosis | None:
    """Undefined values excuse TVM only if the failure goes away with them."""
    broken = next(broken_preconditions(context.failure, context.calls), None)
    if broken is None:
        return None
    if context.repairs_left and broken.leaf is not None:
        repaired = _repaired(context.case, broken.leaf, broken.violation)
        if remains := context.tester.reproduce(context.failure, repaired):
            return give_verdict(remains, context.tester, context.repairs_left - 1)
    topic = broken.violation.topic
    reason = f"ONNX does not define {topic}, and {broken.operator} meets that here."
    return context.rule(Verdict.UNSPECIFIED, topic, reason)


def _repaired(case: Case, leaf: ir.Value, violation: Violation) -> Case | None:
    data = case.data(leaf)
    ordinary = counting(data.shape, np.dtype("int64")) % 3 + 1
    return Draft(case).set_data(leaf, with_cells(data, violation.cells, ordinary)).finish()


def returned_without_a_dtype(context: VerdictContext) -> Diagnosis | None:
    if context.failure.is_untyped_scalar:
        reason = "TVM returns the scalar as a Python number, which has no dtype to compare."
        return context.rule(Verdict.DISPUTED, "a scalar is returned as a Python number", reason)
    return None


def oracle_has_a_quirk(context: VerdictContext) -> Diagnosis | None:
    if context.failure.symptom is Symptom.WRONG_VALUE:
        for _, call in context.calls:
            if known := quirk(call):
                return context.rule(
                    Verdict.DISPUTED, "ONNX Runtime departs from the spec", known.evidence
                )
    return None


def witnesses_side_with_tvm(context: VerdictContext) -> Diagnosis | None:
    mismatch = context.mismatch
    if mismatch is None:
        return None
    if context.failure.symptom is Symptom.WRONG_SHAPE and is_tensor(mismatch.expected):
        inferred = shape_of(context.case, context.case.graph.outputs[mismatch.position])
        if inferred == mismatch.expected.shape:
            return None
        if inferred is not None and None not in inferred:
            reason = f"ONNX's shape inference gives {list(inferred)}, and ONNX Runtime does not."
            return context.rule(
                Verdict.DISPUTED, "shape inference contradicts ONNX Runtime", reason
            )
    if context.reference_gives(mismatch.actual) and not context.reference_gives(mismatch.expected):
        reason = "ONNX's reference evaluator gives TVM's result, not ONNX Runtime's."
        return context.rule(Verdict.DISPUTED, "the reference sides with TVM", reason)
    return None


def oracles_differ_beyond_ordinary_numbers(context: VerdictContext) -> Diagnosis | None:
    mismatch = context.mismatch
    if context.failure.symptom is not Symptom.WRONG_VALUE or mismatch is None:
        return None
    fed = [
        as_real(each.data)
        for _, call in context.calls
        for each in call.operands
        if is_float(each.data.dtype) or (is_integer(each.data.dtype) and each.role.carries_values)
    ]
    if all((np.abs(data) < LARGE).all() for data in fed):
        return None
    if context.reference_gives(mismatch.expected):
        return None
    topic = "the oracles differ on large values, NaN or infinity"
    if context.reference is not None:
        reason = "On such values, TVM, ONNX Runtime and the reference give three different results."
        return context.rule(Verdict.DISPUTED, topic, reason)
    if all(np.isfinite(data).all() for data in fed) and _only_the_oracle_overflows(mismatch):
        reason = "ONNX Runtime overflows where TVM does not, and the reference cannot confirm it."
        return context.rule(Verdict.DISPUTED, topic, reason)
    return None


def _only_the_oracle_overflows(mismatch: Mismatch) -> bool:
    if not (is_tensor(mismatch.actual) and is_tensor(mismatch.expected)):
        return False
    actual, expected = as_real(mismatch.actual), as_real(mismatch.expected)
    return bool(np.isfinite(actual).all() and np.isinf(expected).any())


def rounding_explains_it(context: VerdictContext) -> Diagnosis | None:
    mismatch, symptom = context.mismatch, context.failure.symptom
    if mismatch is None or not is_tensor(mismatch.expected) or symptom is Symptom.WRONG_DTYPE:
        return None
    tests = [
        (precision.is_ill_conditioned, "ONNX Runtime's own result moves if inputs move by 4 ulp"),
        (precision.is_right_in_wider_floats, "TVM is right when it computes in wider floats"),
        (precision.sits_on_a_step, "the last node jumps to TVM's result if a sum moves by 4 ulp"),
        (precision.amplifies_rounding, "each node is right, and the last amplifies rounding"),
    ]
    # Only the last can change a shape, through an operator such as NonZero.
    for test, observation in tests if symptom is Symptom.WRONG_VALUE else tests[-1:]:
        if test(context.case, mismatch, context.tester):
            topic = "the precision of intermediate results"
            reason = f"ONNX does not define {topic}, and {observation}."
            return context.rule(Verdict.UNSPECIFIED, topic, reason)
    return None


RULES: list[Callable[[VerdictContext], Diagnosis | None]] = [
    recipe_rules.step_is_refused,
    recipe_rules.asks_for_what_is_not_there,
    recipe_rules.use_is_not_promised,
    declined_on_purpose,
    cannot_be_fed,
    has_a_branch_that_cannot_run,
    breaks_a_precondition,
    returned_without_a_dtype,
    oracle_has_a_quirk,
    witnesses_side_with_tvm,
    oracles_differ_beyond_ordinary_numbers,
    rounding_explains_it,
]


def give_verdict(failure: Failure, tester: Tester, repairs_left: int = MAX_REPAIRS) -> Diagnosis:
    """The diagnosis may be of a copy of the case, freed of undefined values that play no part."""
    context = VerdictContext(failure, tester, repairs_left)
    for rule in RULES:
        if diagnosis := rule(context):
            return diagnosis
    return context.rule(Verdict.BUG, "", _without_the_culprit(failure) + _why_it_is_a_bug(context))


def _without_the_culprit(failure: Failure) -> str:
    return f"Without {failure.culprit}, TVM is right. " if failure.culprit else ""


def _why_it_is_a_bug(context: VerdictContext) -> str:
    failure, mismatch = context.failure, context.mismatch
    if isinstance(failure.evidence, Mismatch) and failure.evidence.damage:
        return f"The first call's result is right, but TVM's {failure.description}."
    if mismatch is None:
        does = {Symptom.CRASH: "crashes", Symptom.TIMEOUT: "hangs"}.get(failure.symptom, "fails")
        return (
            f"The model is valid and ONNX Runtime runs it, but TVM {does} at the {failure.stage} "
            f"stage: {failure.message}"
        )
    if context.reference is None:
        witness = "the reference cannot run the model"
    elif context.reference_gives(mismatch.expected):
        witness = "the reference agrees with ONNX Runtime"
    elif failure.symptom is Symptom.WRONG_SHAPE:
        witness = "the reference does not confirm ONNX Runtime's result"
    else:
        witness = "the reference gives a third result"
    return f"The result is defined and stable, but TVM's {failure.description}; {witness}."
