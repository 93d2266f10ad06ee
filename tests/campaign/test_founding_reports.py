"""From one healthy node each, a campaign finds the five reports that Mutagraph was built after."""

import re

import pytest

from fuzzer import api
from tests.support import SUM, mutagraph, objects, write_model

SEEDS = {
    "Sum": SUM,
    "Sub": SUM.replace("Sum", "Sub"),
    "ScatterElements": """(float[2,2,3] data, int64[1,2,3] i, float[1,2,3] u) => (float[2,2,3] y) {
        y = ScatterElements(data, i, u) }""",
    "Resize": """(float[1,1,2,2] x) => (float[1,1,4,4] y) <int64[4] sizes = {1,1,4,4}> {
        y = Resize(x, , , sizes) }""",
}
TESTS = 1500


@pytest.fixture(scope="module")
def found(tmp_path_factory, planted_python):
    folder = tmp_path_factory.mktemp("founding")
    for operator, graph in SEEDS.items():
        write_model(folder / f"seeds/{operator}.onnxtxt", graph)
    command = ["fuzz", "--seeds", "seeds", "--ops", ",".join(SEEDS), "--python", planted_python]
    command += ["--focus", "importer"]
    done = mutagraph(*command, "--tests", TESTS, "--workers", 1, "--seed", 1, "--json", cwd=folder)
    assert objects(done)[-1]["own_errors"] == 0
    db = folder / "mutagraph.db"
    wrong = api.findings(db, symptom="wrong-value")
    return [
        (finding.evidence.verdict, title)
        for finding in wrong
        for title in (finding.evidence.title, *api.show(finding.id, db).variants)
        if finding.origin.seed_passes
    ]


@pytest.mark.parametrize(
    ("verdicts", "pattern"),
    [
        pytest.param("bug", "Sum .* a repeated operand", id="apache/tvm#12305"),
        pytest.param(
            "bug", "Sub .* a repeated operand, .* the fused pipeline", id="apache/tvm#19503"
        ),
        pytest.param("bug", "ScatterElements .* reduction=add", id="apache/tvm#19564"),
        pytest.param("bug", "ScatterElements .* indices smaller than data", id="apache/tvm#20182"),
        # Whom the reference sides with, and so the verdict, depends on the sizes.
        pytest.param(
            "bug disputed", "Resize .* sizes that hit a rounding tie", id="apache/tvm#13020"
        ),
    ],
)
def test_the_founding_report_is_found(found, verdicts, pattern):
    assert [
        title for its, title in found if its in verdicts.split() and re.match(pattern, title)
    ], found
