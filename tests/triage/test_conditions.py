import numpy as np
import pytest

from fuzzer.triage.conditions import Kind, conditions
from fuzzer.triage.places.trigger import trigger_of
from tests.support import SCATTER_ADD, case, unary

SOFTMAX = "(float[2,n] x) => (float[2,n] y) { y = Softmax<axis = -2>(x) }"
ONE_HOT = """(float[2] x, float[2] v) => (float[2,3] y) <int64 depth = {3}> {
    a = Abs(x) y = OneHot(a, depth, v) }"""


@pytest.mark.parametrize(
    ("model", "key", "parts"),
    [
        (case(SCATTER_ADD), "reduction=add", (Kind.CHOICE, "reduction", "add")),
        (case(SOFTMAX), "axis", (Kind.SETTING, "axis", "")),
        (case(SOFTMAX), "negative axis", (Kind.NEGATIVE_SETTING, "axis", "")),
        (case(SOFTMAX), "open dim", (Kind.OPEN_DIM, "", "")),
        (case(ONE_HOT), "node=OneHot", (Kind.OTHER_NODE, "OneHot", "")),
        (unary("Abs", "int8"), "dtype=int8", (Kind.INTEGER_DTYPE, "", "int8")),
        (unary("Abs", x=[1, np.nan]), "values=NaN", (Kind.NAN, "", "")),
    ],
)
def test_a_condition_has_the_key_that_databases_hold(model, key, parts):
    condition = conditions(model)[key]
    assert (condition.kind, condition.subject, condition.value) == parts


def test_odd_values_are_not_taken_for_an_argument_that_is_named_values():
    model = case(ONE_HOT, x=[1, -1])
    assert trigger_of(model, [conditions(model)["values=negative"]]).words == ("not positive",)
