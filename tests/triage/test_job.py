from random import Random

import numpy as np
import pytest

from fuzzer.judge.check import judge_case
from fuzzer.judge.rules import give_verdict
from fuzzer.triage.job import Triage, minimise
from tests.burial import buried
from tests.support import SCATTER_ADD, case, lines, unary


def test_shrinking_keeps_only_the_attribute_that_matters(planted):
    large = buried(case(SCATTER_ADD), 30, Random(0))
    found = minimise(judge_case(large, planted).diagnosis, large, planted)
    assert found.title == "ScatterElements ignores reduction=add"
    assert lines(found.diagnosis.failure.case) == [
        "input data: float32[1] [1.0]",
        "input indices: int64[1] [0]",
        "input updates: float32[1] [11.0]",
        "output = ScatterElements(data, indices, updates, reduction=add)",
    ]
    assert found.original is large


def test_an_extent_that_must_be_odd_shrinks_to_three(engines):
    model = case(
        """(float[1,1,33] x) => (float[1,1,17] y) {
        y = LpPool<kernel_shape = [2], strides = [2], ceil_mode = 1>(x) }""",
        22,
    )
    found = minimise(judge_case(model, engines).diagnosis, model, engines)
    assert found.diagnosis.failure.case.elements <= 3


def test_an_error_is_placed_in_tvms_source_and_pass(engines):
    model = case("(bool[2] x) => (bool[1] y) { y = ReduceMax(x) }", opset=20)
    found = minimise(judge_case(model, engines).diagnosis, model, engines)
    assert found.source.startswith("python/tvm/topi/reduction.py:")
    assert found.raised_at.startswith("src/")
    assert (found.compiler_pass, found.conditions) == ("LegalizeOps", ("bool",))


@pytest.mark.parametrize(
    ("model", "title"),
    [
        (
            case(
                """(int32[2] x, int32[2] n) => (int32[2] y) {
                    y = BitShift<direction = "LEFT">(x, n) }""",
                28,
                x=[5, 7],
                n=[3, 32],
            ),
            "BitShift gives wrong values with Y=[32]",
        ),
        (
            case("(float[1] x) => (float[1] y) { y = ReduceLogSumExp(x) }", x=[np.inf]),
            "ReduceLogSumExp gives wrong values with infinity",
        ),
        (
            case(
                """(float[1,1,4] b, float[1,1,1] s, int64[1] most) => (int64[?,3] y) {
                    y = NonMaxSuppression(b, s, most) }""",
                b=[[[1, 2, 3, 4]]],
                s=[[[1]]],
            ),
            "NonMaxSuppression gives the wrong shape with run-time max_output_boxes_per_class",
        ),
        (
            case("(float[1] x) => (float8e4m3fn[1] y) { y = Cast<to = 17>(x) }", 21, x=[713]),
            "Cast gives wrong values with float8_e4m3fn and input=[713.0]",
        ),
    ],
    ids=["no condition", "infinity", "said once", "values that have no name"],
)
def test_a_title_names_what_the_minimal_case_shows(engines, model, title):
    assert minimise(judge_case(model, engines).diagnosis, model, engines).title == title


def test_an_error_known_from_another_operator_needs_no_shrink(engines, tester):
    def diagnosed(operator):
        return judge_case(model := unary(operator, "float16"), engines).diagnosis, model

    triage = Triage(tester, known=[minimise(*diagnosed("Acos"), engines).signature])
    [borrowed] = triage.run(*diagnosed("Atan")).outcomes
    assert (borrowed.title, borrowed.is_shrunk) == ("Atan fails to compile with float16", False)
    assert triage.run(*diagnosed("Elu")).outcomes[0].is_shrunk


def test_a_fault_that_needs_a_large_extent_says_so(engines):
    model = case("(float16[70001] x) => (float16[1] y) { y = ReduceMean(x) }", x=np.ones(70_001))
    found = minimise(judge_case(model, engines).diagnosis, model, engines)
    assert "large" in found.signature.conditions, found.title


def test_a_hang_at_import_of_a_known_cause_is_neither_shrunk_nor_waited_for(engines, tester):
    split = "s = SplitToSequence(x)"
    known = case(f"(float[1] x) => (int64 y) {{ {split} y = SequenceLength(s) }}")
    hang = case(f"(float[1] x) => (float[1] y) {{ {split} y = ConcatFromSequence<axis = 0>(s) }}")
    triage = Triage(
        tester, [minimise(judge_case(known, engines).diagnosis, known, engines).signature]
    )
    [failure] = tester.test(hang)
    [repeat] = triage.run(give_verdict(failure, tester), hang).outcomes
    assert (failure.symptom, repeat.is_shrunk) == ("timeout", False)
    assert repeat.signature.cause == triage.known[0].cause
