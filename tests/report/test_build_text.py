"""The build in a report's script is the text that confirmed the finding."""

import json
import re

import pytest

from fuzzer.execute.builds import build_of
from fuzzer.execute.child import build_text
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.limits import Limits
from fuzzer.models.check import judge_case
from fuzzer.report.scripts import Scripts
from fuzzer.triage.evidence import evidence_of
from fuzzer.triage.job import minimise
from fuzzer.vocabulary import Pipeline, Stage
from tests import planting
from tests.support import KEEP, ZERO, case, recipe, unary

pytestmark = pytest.mark.slow

NOTES_WHAT_RUNS = """
import json, sys

def _note(event, arguments):
    if event == "compile" and arguments[1] == "<build>.py":
        with open(%r, "a") as log:
            print(json.dumps(arguments[0].decode()), file=log)

sys.addaudithook(_note)
"""
LAYER = case("""(float[1,4] x) => (float[1,2] y) <float[4,2] w = {1, -2, 3, 0.5, 2, 1, -1, 4}> {
    v = Neg(w) y = MatMul(x, v) }""")
CALLS = [["split", "@gone#0:2", [None, 2]], ["unroll", "@gone#0:3"]]
BUILDS = {
    **{pipeline: LAYER.with_pipeline(pipeline) for pipeline in Pipeline},
    "settings": LAYER.with_recipe(
        recipe(
            KEEP,
            "LiftTransformParams",
            ("PassContext", {"opt_level": 3}),
            ("target", {"opt-level": 1}),
            ("build", {"exec_mode": "compiled"}),
        )
    ),
    "schedule": LAYER.with_recipe(recipe(ZERO, ("schedule", {"kernel": "a#0", "calls": CALLS}))),
}


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("noting") / "log"


@pytest.fixture(scope="module")
def noting(log):
    with Engines(planting.python_with(log.parent, NOTES_WHAT_RUNS % str(log))) as engines:
        yield engines


@pytest.fixture(scope="module")
def evidence(planted):
    model = unary("Asin")
    return evidence_of(minimise(judge_case(model, planted).diagnosis, model, planted))


def statements(lines):
    """Each with the `with` that it stands in, which the child enters anew for each part."""
    scope = ""
    for line in filter(None, lines):
        if line.startswith("with "):
            scope = line
        else:
            yield (scope if line.startswith(" ") else "", line)


@pytest.mark.parametrize("model", BUILDS.values(), ids=BUILDS)
def test_the_script_holds_the_statements_that_a_fresh_fork_runs(noting, log, evidence, model):
    model = noting.tvm.located(model)
    log.write_text("")
    [returned] = noting.tvm.run(model, TvmPath.FRESH)
    ran = "\n".join(map(json.loads, log.read_text().splitlines()))
    script = Scripts(model, returned.outputs, evidence, Limits()).repro()
    [printed] = re.findall(r"^target = .*(?=^result = )", script, re.MULTILINE | re.DOTALL)
    assert [*statements(printed.splitlines())] == [*statements(ran.splitlines())]


def test_a_name_in_a_recipe_stays_data(engines):
    name = "n\"'}); raise SystemExit(7)\n#"
    model = unary("Neg").with_recipe(recipe(("BindSymbolicVars", {"binding_map": {name: 2}})))
    assert "raise SystemExit(7)" in engines.tvm.run(model, TvmPath.FRESH).message  # no such dim
    assert repr(name) in build_text.whole(build_of(model))


@pytest.mark.parametrize("path", [TvmPath.FAST, TvmPath.FRESH])
def test_a_build_goes_no_further_than_its_last_stage(planted, path):
    def run(operator, last_stage):
        return planted.tvm.run(unary(operator), path, last_stage=last_stage)

    assert (run("Atanh", Stage.IMPORT), run("Neg", Stage.COMPILE)) == ([], [])
    assert run("Atanh", Stage.COMPILE).stage is Stage.COMPILE


def test_a_long_list_of_numbers_fills_its_lines(evidence):
    model = case("(float[90] x) => (float[90] y) { y = Neg(x) }", x=[n * n / -4 for n in range(90)])
    script = Scripts(model, [model.feeds[0][0]], evidence, Limits()).repro()
    rows = [line for line in script.splitlines() if re.match(r" +-?\d", line)]
    assert (sum(row.count(",") for row in rows), len(rows) < 12) == (90, True)
    assert max(map(len, rows)) <= 100
