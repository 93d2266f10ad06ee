import numpy as np
import pytest

from tests.support import case, unary

OPEN = case("(float[n] x) => (float[n] y) { y = Sign(x) }", x=[1, 2, 3])


def test_a_module_with_the_expected_types_is_only_imported(entangled):
    assert entangled.tvm.fast_path_problem is None  # its self-check builds once
    before = entangled.tvm.sandbox.counts["program lookups"]
    features = entangled.tvm.screen(OPEN, [np.zeros(3, "float32")])
    assert any(each.startswith("branch relax/frontend/onnx/") for each in features)
    assert entangled.tvm.sandbox.counts["program lookups"] == before


@pytest.mark.parametrize(
    "expected",
    [
        [np.zeros(3, "int32")],
        [np.zeros(4, "float32")],
        [np.zeros((3, 1), "float32")],
        [np.zeros(3, "float32")] * 2,
    ],
)
def test_a_module_whose_types_look_wrong_needs_a_build(entangled, expected):
    model = case("(float[3] x) => (float[3] y) { y = Sign(x) }")
    assert entangled.tvm.screen(model, [np.zeros(3, "float32")])
    assert entangled.tvm.screen(model, expected) is None


def test_an_error_of_the_importer_is_never_screened(entangled):
    model = unary("Softplus")
    assert entangled.tvm.screen(model, entangled.oracle.accept(model).expected[0]) is None


def test_values_that_the_importer_has_computed_are_never_screened(entangled):
    model = case("() => (float[2] y) <float[2] c = {1, 2}> { y = Neg(c) }")
    assert entangled.tvm.screen(model, [np.zeros(2, "float32")]) is None
