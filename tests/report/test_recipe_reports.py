import sys

import pytest

from fuzzer.execute.limits import Limits
from fuzzer.execute.scripts import run_script
from fuzzer.graph.files import load_case
from fuzzer.judge.check import judge_case
from fuzzer.report.folder import write_report
from fuzzer.report.issue import Report
from fuzzer.report.reproduction import reproduction
from fuzzer.report.scripts import Scripts
from fuzzer.triage.evidence import evidence_of
from fuzzer.triage.job import minimise
from fuzzer.vocabulary import Reproduction
from tests.support import KEEP, MATMUL_OF_SUM, ZERO, case, recipe, scheduled, unary

LAYER = """(float[1,4] x) => (float[1,2] y) <float[4,2] w = {1, -2, 3, 0.5, 2, 1, -1, 4}> {
    v = Neg(w) y = MatMul(x, v) }"""
BIASED = """(float[1,1,1] x) => (float[1,2,1] y) <float[2,1,1] w = {1, 2}, float[2] b = {3, 4}> {
    y = Conv(x, w, b) }"""
MAXIMUM = case("(float[3] x) => (float[1] y) { y = ReduceMax(x) }", x=[-1, -2, -3])
SHARED = "(float[2,2] x) => (float[2,2] y, float[2,2] t) { t = Transpose(x) y = MatMul(t, t) }"


def report_of(model, engines):
    found = minimise(judge_case(model, engines).diagnosis, model, engines)
    return Report(evidence_of(found), found.diagnosis.failure.case, model)


@pytest.mark.parametrize(
    ("model", "heading", "sides"),
    [
        (case(MATMUL_OF_SUM).with_recipe(recipe("ExpandMatmulOfSum")), "[Relax][Transform] Exp", 2),
        (case(BIASED).with_recipe(recipe("DataflowUseInplaceCalls")), "spoils the second call", 2),
        (case(SHARED).with_recipe(recipe("FuseTransposeMatmul")), "fails to compile", 1),
        (scheduled(MAXIMUM, "max", ["pad_einsum", "@x_red", [1, 4]]), "[Schedule] pad_einsum", 2),
    ],
    ids=["wrong values", "second call", "an error", "a schedule"],
)
def test_a_report_shows_the_fault_of_a_step(engines, tmp_path, model, heading, sides):
    report = report_of(model, engines)
    transcript = write_report(report, tmp_path, engines)
    assert reproduction(transcript, report.evidence) is Reproduction.SHOWN
    issue = (tmp_path / "issue.md").read_text()
    assert heading in issue.splitlines()[0]
    assert (issue.count("<summary>The module "), "frontend:onnx" in issue) == (sides, False)
    assert f"apache-tvm-ffi {engines.tvm.identity.ffi}" in issue
    assert (
        judge_case(load_case(tmp_path), engines).diagnosis.failure.culprit == model.recipe.culprit
    )


def test_a_script_shows_an_overwritten_input(entangled, tmp_path):
    report = report_of(unary("Identity"), entangled)
    assert "the call has changed its input" in write_report(report, tmp_path, entangled).output


@pytest.mark.parametrize(
    "steps",
    [
        [KEEP, "LiftTransformParams", ("PassContext", {"opt_level": 3}), "export_library"],
        [KEEP, "BundleModelParams", "FastMathTransform", ("build", {"exec_mode": "compiled"})],
        [("pipeline", {"name": "static_shape_tuning"}), ("dlight", {"rules": ["GEMV"]})],
        [("target", {"num-cores": 2}), ZERO, ("meta_schedule", {"seed": 1})],
    ],
    ids=["lifted", "bundled", "dlight", "meta-schedule"],
)
def test_the_script_of_a_sound_recipe_passes(engines, tmp_path, steps):
    evidence = report_of(
        case(MATMUL_OF_SUM).with_recipe(recipe("ExpandMatmulOfSum")), engines
    ).evidence
    valid = engines.oracle.validate(case(LAYER).with_recipe(recipe(*steps)))
    script = tmp_path / "repro.py"
    script.write_text(Scripts(valid.case, valid.expected[0], evidence, Limits()).repro())
    assert run_script(sys.executable, script, 120).output.endswith("TVM agrees with ONNX Runtime.")
