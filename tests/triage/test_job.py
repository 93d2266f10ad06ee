from random import Random

import numpy as np
import pytest

from fuzzer.checks.tester import Tester
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.limits import Limits
from fuzzer.execute.outcome import Ending, Fault
from fuzzer.models.check import judge_case
from fuzzer.triage.job import Hit, Triage, minimise
from fuzzer.verdicts.diagnose import diagnose
from tests.burial import buried
from tests.support import SCATTER_ADD, case, lines

pytestmark = pytest.mark.slow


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


def test_a_failure_that_shrinks_to_a_known_signature_is_a_hit_and_needs_no_stock_build(
    planted, monkeypatch
):
    model, tester = case(SCATTER_ADD), Tester(planted, TvmPath.FAST)
    known = minimise(judge_case(model, planted).diagnosis, model, planted).signature
    diagnosis = diagnose(tester.test(model)[0], tester)
    monkeypatch.setattr("fuzzer.triage.job.try_cures", lambda diagnosis, *_: diagnosis)
    paths, run = set(), planted.tvm.run
    monkeypatch.setattr(
        planted.tvm, "run", lambda case, path, **more: paths.add(path) or run(case, path, **more)
    )
    [hit] = Triage(tester, [known]).run(diagnosis, model).outcomes
    assert (type(hit), hit.signature, paths) == (Hit, known, {TvmPath.FAST})


def test_a_fault_that_needs_a_large_extent_says_so(engines):
    model = case("(float16[70001] x) => (float16[1] y) { y = ReduceMean(x) }", x=np.ones(70_001))
    found = minimise(judge_case(model, engines).diagnosis, model, engines)
    assert "large" in found.signature.conditions, found.title


def test_a_hang_meets_the_full_time_limit_once_and_its_repeat_never(faulty, monkeypatch):
    graph = "s = SplitToSequence(x) c = ConcatFromSequence<axis = 0>(s) y = Neg(c)"
    hang = case(f"(float[1] x) => (float[1] y) {{ {graph} }}")
    tester, waits, call = Tester(faulty, TvmPath.FAST), [], faulty.tvm.sandbox.call
    faulty.tvm.limits = Limits(cpu_seconds=2, cpu_seconds_a_node=0)

    def noting_waits(name, limits, *arguments, **named):
        answer = call(name, limits, *arguments, **named)
        if isinstance(answer, Fault) and answer.ending is Ending.TIMED_OUT:
            waits.append(round(limits.cpu_seconds))
        return answer

    monkeypatch.setattr(faulty.tvm.sandbox, "call", noting_waits)
    diagnosis = diagnose(tester.test(hang)[0], tester)
    [found] = Triage(tester).run(diagnosis, hang).outcomes
    assert (found.signature.summary, waits.count(2)) == ("ConcatFromSequence timeout bug import", 1)
    waits.clear()
    [repeat] = Triage(tester, [found.signature]).run(diagnosis, hang).outcomes
    assert (type(repeat), waits) == (Hit, [])


def test_a_shrink_that_runs_out_of_tests_still_ends_in_a_confirmed_signature(planted):
    model, tester = case(SCATTER_ADD), Tester(planted, TvmPath.FAST)
    diagnosis = diagnose(tester.test(model)[0], tester)
    [short], [whole] = (Triage(tester, budget=n).run(diagnosis, model).outcomes for n in (1, 99))
    assert short.diagnosis.failure.path is TvmPath.FRESH
    assert short.diagnosis.failure.case.elements > whole.diagnosis.failure.case.elements
    assert short.cause.key == whole.cause.key
