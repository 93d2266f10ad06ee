from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.burial import buried
from fuzzer.findings.marking import mark_finding
from fuzzer.findings.recording import minimise, record
from fuzzer.findings.registry import FindingRegistry
from fuzzer.judge.check import judge_case
from fuzzer.triage.evidence import entry_of
from fuzzer.triage.job import Triage
from fuzzer.vocabulary import Status
from storage import findings
from storage.records import Origin
from tests.support import SCATTER_ADD, case, enter, entered, lines, unary


def resize(attributes, sizes="1,1,1,2", dtype="float", **inputs):
    signature = f"({dtype}[1,1,1,4] x) => ({dtype}[?,?,?,?] y) <int64[4] s = {{{sizes}}}>"
    return case(f"{signature} {{ y = Resize{attributes}(x, , , s) }}", **inputs)


def test_shrinking_keeps_only_the_attribute_that_matters(planted):
    large = buried(case(SCATTER_ADD), 30, Random(0))
    found = minimise(judge_case(large, planted).diagnosis, large, planted)
    assert found.title == "ScatterElements gives wrong values with reduction=add"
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


def test_one_bug_in_five_graphs_is_one_finding_and_most_hits_cost_no_shrink(planted, db):
    costs = []
    for number in range(5):
        model = buried(case(SCATTER_ADD), 10, Random(number))
        diagnosis, before = judge_case(model, planted).diagnosis, planted.tvm.compiles
        record(diagnosis, model, Origin("test"), planted, db)
        costs.append(planted.tvm.compiles - before)
    [finding] = entered(db)
    assert finding.hits == 5
    assert [cost <= 3 for cost in costs] == [False, False, True, False, True]  # 1, 2 and 4 shrink


def test_two_bugs_in_one_operator_are_two_findings(engines, db):
    antialias = enter(resize('<mode = "linear", antialias = 1>', x=[[[[1, 9, 2, 7]]]]), engines, db)
    integers = enter(resize("", dtype="int32", x=[[[[2**24 + 1] * 4]]]), engines, db)
    cubic = enter(resize('<mode = "cubic", antialias = 1>', x=[[[[1, 9, 2, 7]]]]), engines, db)
    assert antialias == cubic != integers


def test_another_value_of_the_needed_setting_is_a_hit(planted, db):
    enter(case(SCATTER_ADD), planted, db)
    enter(case(SCATTER_ADD.replace("add", "mul")), planted, db)
    [finding] = entered(db)
    assert finding.hits >= 2


def test_a_known_bug_does_not_swallow_one_that_it_hides(planted, db):
    graph = """(float[1,2,2] data, int64[1,2,1] indices, float[1,2,1] updates) => (float[1,2,2] y) {
        y = ScatterElements<reduction = "add">(data, indices, updates) }"""
    known = enter(case(SCATTER_ADD), planted, db)
    assert enter(case(graph, indices=[[[0], [0]]]), planted, db) != known
    assert "indices smaller than data" in entered(db)[1].evidence.conditions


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


@pytest.mark.parametrize(("is_marked", "status"), [(False, "duplicate"), (True, "reported")])
def test_a_simpler_case_folds_the_findings_that_nobody_has_marked(planted, db, is_marked, status):
    model = case(SCATTER_ADD)
    entry = entry_of(minimise(judge_case(model, planted).diagnosis, model, planted), Origin("test"))

    def needing(*more):
        return replace(
            entry, evidence=replace(entry.evidence, condition_keys=("reduction=add", *more))
        )

    with db.writing() as transaction:
        registry = FindingRegistry(transaction, planted.tvm.identity)
        registry.enter(transaction, needing("axis"))
        registry.enter(transaction, needing("values=zero"))
        if is_marked:
            mark_finding(transaction, 2, Status.REPORTED, None, None, None)
        registry.enter(transaction, needing())
        assert [each.status for each in findings.by_ids(transaction, [1, 2])] == ["new", status]


def test_an_error_known_from_another_operator_needs_no_shrink(engines, tester):
    def diagnosed(operator):
        return judge_case(model := unary(operator, "float16"), engines).diagnosis, model

    known, triage = [minimise(*diagnosed("Acos"), engines).signature], Triage(tester)
    borrowed = triage.borrow(*diagnosed("Atan"), known)
    assert (borrowed.title, borrowed.is_shrunk) == ("Atan fails to compile with float16", False)
    assert triage.borrow(*diagnosed("Elu"), known) is None
