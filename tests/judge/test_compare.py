import numpy as np
import pytest

from fuzzer.judge.compare import Tolerance, compare, graph_tolerance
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
    assert compare(f4([1.005]), f4([1]), graph_tolerance(case(graph % "Exp(h)"))) is None
    assert compare(f4([1.005]), f4([1]), graph_tolerance(case(graph % "Cast<to = 1>(h)")))
