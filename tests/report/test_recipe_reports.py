import sys

import pytest

from fuzzer.execute.limits import Limits
from fuzzer.execute.scripts import run_script
from fuzzer.loading.files import load_case
from fuzzer.models.check import judge_case
from fuzzer.report.folder import write_report
from fuzzer.report.issue import Report
from fuzzer.report.reproduction import reproduction
from fuzzer.report.scripts import Scripts
from fuzzer.triage.evidence import evidence_of
from fuzzer.triage.job import minimise
from fuzzer.vocabulary import Reproduction
from tests.support import KEEP, MATMUL_OF_SUM, ZERO, case, recipe, scheduled, unary

pytestmark = pytest.mark.slow

LAYER = """(float[1,4] x) => (float[1,2] y) <float[4,2] w = {1, -2, 3, 0.5, 2, 1, -1, 4}> {
    v = Neg(w) y = MatMul(x, v) }"""
NEG = unary("Neg", x=[1, 2])


def report_of(model, engines):
    found = minimise(judge_case(model, engines).diagnosis, model, engines)
    return Report(evidence_of(found), found.diagnosis.failure.case, model)


@pytest.mark.parametrize(
    ("model", "heading", "sides"),
    [
        (case(MATMUL_OF_SUM).with_recipe(recipe("ExpandMatmulOfSum")), "[Relax][Transform] Exp", 2),
        (NEG.with_recipe(recipe("DataflowUseInplaceCalls")), "spoils the second call", 2),
        (NEG.with_recipe(recipe("FuseTransposeMatmul")), "fails to compile", 1),
        (scheduled(NEG, "k#0", ["unroll", "@b#0:0"]), "[Schedule] unroll", 2),
    ],
    ids=["wrong values", "second call", "an error", "a schedule"],
)
def test_a_report_shows_the_fault_of_a_step(varied, tmp_path, model, heading, sides):
    report = report_of(model, varied)
    transcript = write_report(report, tmp_path, varied)
    assert reproduction(transcript, report.evidence) is Reproduction.SHOWN
    issue = (tmp_path / "issue.md").read_text()
    assert heading in issue.splitlines()[0]
    assert (issue.count("<summary>The module "), "frontend:onnx" in issue) == (sides, False)
    assert f"apache-tvm-ffi {varied.tvm.identity.ffi}" in issue
    assert judge_case(load_case(tmp_path), varied).diagnosis.failure.culprit == model.recipe.culprit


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
def test_the_script_of_a_sound_recipe_passes(engines, planted, tmp_path, steps):
    evidence = report_of(unary("Asin"), planted).evidence
    valid = engines.oracle.validate(case(LAYER).with_recipe(recipe(*steps)))
    script = tmp_path / "repro.py"
    script.write_text(Scripts(valid.case, valid.expected[0], evidence, Limits()).repro())
    assert run_script(sys.executable, script, 120).output.endswith("TVM agrees with ONNX Runtime.")
