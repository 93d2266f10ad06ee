"""Guards see a kernel that goes one cell too far, and nothing else."""

import sys

import numpy as np
import pytest

from fuzzer.checks.tester import Tester
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.limits import Limits
from fuzzer.execute.scripts import run_script
from fuzzer.models.check import judge_case
from fuzzer.report.reproduction import reproduction
from fuzzer.report.scripts import Scripts
from fuzzer.triage.discovery import describe_as_it_is
from fuzzer.triage.evidence import evidence_of
from fuzzer.vocabulary import Pipeline, Reproduction, Symptom, Verdict
from tests.planting import OVERRUNS, UNWRITTEN_INDEX
from tests.support import ZERO, case, recipe

# Around a vector's width, TVM's alignment, the largest workspace on the stack, and a page.
SIZES = 1, 3, 16, 255, 1024


def overrunning(alpha, dim):
    return f"(float[{dim}] x) => (float[{dim}] y) {{ y = HardSigmoid<alpha = {alpha}.0>(x) }}"


@pytest.mark.parametrize(("alpha", "statement"), OVERRUNS.items(), ids=OVERRUNS.values())
@pytest.mark.slow
def test_one_cell_too_far_is_seen_at_every_size(planted, alpha, statement):
    target, source = statement.split(" = ")
    verb, access = ("reads", source) if target == "y[0]" else ("writes", target)
    for size, dim in [*zip(SIZES, SIZES, strict=True), (1, "N"), (17, "N")]:
        [failure] = Tester(planted, TvmPath.FAST).test(
            case(overrunning(alpha, dim), x=np.ones(size))
        )
        assert failure.symptom is Symptom.OUT_OF_BOUNDS, failure.message
        where = access.replace("size", str(size))
        assert failure.message == f"kernel copy {verb} {where}, in a buffer of size {size}"


@pytest.mark.parametrize("alpha", [2, 9])
def test_an_overrun_with_right_values_is_a_bug(planted, alpha):
    diagnosis = judge_case(case(overrunning(alpha, 3)), planted).diagnosis
    assert (diagnosis.verdict, diagnosis.failure.symptom) == (Verdict.BUG, Symptom.OUT_OF_BOUNDS)
    assert diagnosis.failure.path is TvmPath.FRESH


@pytest.mark.parametrize("path", [TvmPath.FAST, TvmPath.FRESH])
def test_a_kernel_that_folds_a_constant_has_guards_too(planted, path):
    graph = """(float[2] x) => (float[2] y) <float[2] c = {1, 2}> {
        s = HardSigmoid<alpha = 2.0>(c) y = Add(x, s) }"""
    [failure] = Tester(planted, path).test(case(graph).with_pipeline(Pipeline.FUSED))
    assert (failure.symptom, failure.stage) == (Symptom.OUT_OF_BOUNDS, "compile")


@pytest.mark.parametrize("path", [TvmPath.FAST, TvmPath.FRESH])
def test_an_index_that_was_never_written_is_the_same_on_both_paths(planted, path):
    [failure] = Tester(planted, path).test(case(overrunning(*UNWRITTEN_INDEX, 3)))
    assert failure.message == f"kernel copy reads x[{0x7F7F7F7F}], in a buffer of size 3"


def test_an_overrun_on_an_undefined_input_is_unspecified(engines):
    graph = """(float[4] x, int64[1] i, float[1] u) => (float[4] y) { y = Scatter(x, i, u) }"""
    diagnosis = judge_case(case(graph, opset=9, i=[-1]), engines).diagnosis
    assert diagnosis.failure.symptom is Symptom.OUT_OF_BOUNDS
    assert diagnosis.verdict is Verdict.UNSPECIFIED


def test_an_access_that_a_condition_or_a_mask_holds_back_is_no_overrun(engines):
    padded = case("(float[7] x) => (float[9] y) <int64[2] p = {1, 1}> { y = Pad(x, p) }")
    calls = [["split", "@b#0:0", [None, 4]], ["vectorize", "@b#0:1"]]
    masked = case("(float[7] x) => (float[7] y) { y = Neg(x) }").with_recipe(
        recipe(
            ("PassContext", {"config": {"tirx.enable_buffer_level_predication": True}}),
            ZERO,
            ("schedule", {"kernel": "k#0", "calls": calls}),
        )
    )
    for model in (padded, masked):
        assert engines.tvm.run(model, TvmPath.STOCK)[0].has_guards
        assert Tester(engines, TvmPath.STOCK).test(model) == []


def test_all_else_is_confirmed_on_a_build_without_guards(engines):
    model = case("(float[N] x) => (float[N] y) { y = Neg(x) }")
    [stock], [fresh] = (engines.tvm.run(model, path) for path in (TvmPath.STOCK, TvmPath.FRESH))
    assert (stock.has_guards, fresh.has_guards) == (True, False)


@pytest.mark.slow
def test_the_script_of_an_overrun_shows_it_and_passes_where_it_is_mended(planted, tmp_path):
    found = describe_as_it_is(
        judge_case(case(overrunning(4, 3)), planted).diagnosis, Tester(planted, TvmPath.FAST)
    )
    assert found.title.startswith("HardSigmoid writes out of bounds")
    valid, evidence = planted.oracle.accept(found.original), evidence_of(found)
    script = tmp_path / "repro.py"
    script.write_text(Scripts(valid.case, valid.expected[0], evidence, Limits()).repro())
    faulty, mended = (run_script(its, script, 120) for its in (planted.tvm.python, sys.executable))
    assert faulty.output.endswith("kernel copy writes y[3], in a buffer of size 3")
    assert reproduction(faulty, evidence) is Reproduction.SHOWN
    assert reproduction(mended, evidence) is Reproduction.PASSED


@pytest.mark.slow
def test_a_size_and_an_index_that_divide_a_symbolic_dim_get_guards(engines):
    graph = """(float[2,3] x, bool[3] kept) => (float[?,2] y) {
        t = Transpose(x) y = Compress<axis = 0>(t, kept) }"""
    calls = [
        ["cache_read", "@T_reshape#0", 0, "global"],
        ["storage_align", "@lv1_global#0", 0, 0, 4, 0],
    ]
    schedule = ("schedule", {"kernel": "reshape#1", "calls": calls})
    assert Tester(engines, TvmPath.FAST).test(case(graph).with_recipe(recipe(ZERO, schedule))) == []
