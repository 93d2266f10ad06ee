import pytest

from fuzzer.execute.compiler import TvmPath
from tests.support import case, unary


@pytest.fixture
def covered(entangled):
    return entangled.tvm


def test_a_test_reports_the_branches_that_it_reaches_and_no_others(covered):
    def depth_to_space(attributes):
        return case(
            f"(float[1,4,1,1] x) => (float[1,1,2,2] y) {{ y = DepthToSpace<{attributes}>(x) }}"
        )

    def kinds(features):
        return {name.split()[0] for name in features}

    plain, crd = depth_to_space("blocksize = 2"), depth_to_space('blocksize = 2, mode = "CRD"')
    first = set(covered.run_covered(plain).features)
    assert kinds(first) == {"branch", "statement"}
    covered.run(crd, TvmPath.FAST)  # as the shrinker would
    assert first >= set(covered.run_covered(plain).features) != set()
    assert kinds(set(covered.run_covered(crd).features) - first) == {"branch", "statement"}


def test_probes_leave_an_error_and_its_lines_as_they_are(covered):
    model = unary("Softplus")
    probed, stock = covered.run_covered(model), covered.run(model, TvmPath.FRESH)
    raised = stock.frames[-1]
    assert (probed.results.message, probed.results.frames[-1]) == (stock.message, raised)
    assert f"statement {raised.line}" in probed.features


def test_a_large_kernel_counts_as_several_tests(covered):
    cubic = """(float[1,1,4,4] x, float[1,2,2,2] g) => (float[1,1,2,2] y) {
        y = GridSample<mode = "cubic">(x, g) }"""
    assert covered.run_covered(unary("Abs")).cost == 1
    assert covered.run_covered(case(cubic, opset=20)).cost > 3
