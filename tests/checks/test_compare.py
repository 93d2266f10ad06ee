import numpy as np
import pytest

from fuzzer.checks.compare import compare
from fuzzer.checks.tolerance import EXACT, Tolerance, loosest_tolerance, tolerances
from tests.support import case

f2, f4, f8 = np.float16, np.float32, np.float64


@pytest.mark.parametrize(
    ("actual", "expected", "symptom"),
    [
        (f4([np.nan, np.inf, -0.0]), f4([np.nan, np.inf, 0]), None),
        (f4([0]), f4([np.nan]), "wrong-value"),
        (f4([-np.inf]), f4([np.inf]), "wrong-value"),
        (f4([3.4e38]), f4([np.inf]), "wrong-value"),
        (f2([1.005]), f2([1]), None),
        (f4([1.005]), f4([1]), "wrong-value"),
        (f4([1.0001]), f4([1]), None),
        (f8([1.0001]), f8([1]), "wrong-value"),
        (np.int64([2**60 + 1]), np.int64([2**60]), "wrong-value"),
        (f4([1]), f4(1), "wrong-shape"),
        (f4(np.zeros((0, 0))), f4(np.zeros((0, 2))), "wrong-shape"),
        (np.int32([1]), np.int64([1]), "wrong-dtype"),
        (3, np.int64(3), None),
        ([f4([1]), f4([2])], [f4([1]), f4([2])], None),
        ([f4([1]), f4([3])], [f4([1]), f4([2])], "wrong-value"),
        ([f4([1])], [f4([1]), f4([2])], "wrong-shape"),
        (f4([1]), [f4([1])], "wrong-shape"),
    ],
)
def test_outputs_are_compared_by_shape_dtype_and_value(actual, expected, symptom):
    difference = compare(actual, expected, Tolerance())
    assert (difference and difference.symptom) == symptom


def test_the_narrowest_float_that_is_computed_with_sets_the_tolerance():
    graph = "(float[1] x) => (float[1] y) { h = Cast<to = 10>(x) e = %s y = Cast<to = 1>(e) }"
    assert compare(f4([1.005]), f4([1]), loosest_tolerance(case(graph % "Exp(h)"))) is None
    assert compare(f4([1.005]), f4([1]), loosest_tolerance(case(graph % "Cast<to = 1>(h)")))


def test_each_output_has_the_tolerance_of_its_own_path():
    graph = """(float[2] x, float16[2] h) => (float[2] a, float16[2] b, float[2] c, float[2] d) {
        a = Exp(x) b = Exp(h) c = Transpose(x) d = Cast<to = 1>(b) }"""
    assert [each.relative for each in tolerances(case(graph))] == [1e-3, 1e-2, 0, 1e-2]
    assert compare(f4([1.0000001]), f4([1]), EXACT)


def test_a_long_sum_gets_more_tolerance_than_a_short_one():
    graph = "(float[%d] x) => (float[1] y) { y = ReduceSum(x) }"
    short, long = (loosest_tolerance(case(graph % n)).relative for n in (100, 100_000))
    assert (short, long) == (1e-3, 100_000 * 2.0**-24)
