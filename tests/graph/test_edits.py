import numpy as np

from fuzzer.graph.edits.cuts import inline_branch, isolate
from fuzzer.graph.edits.extents import dims, with_extent
from fuzzer.graph.edits.leaves import with_dtype
from fuzzer.graph.edits.ranks import with_axis, without_axis
from fuzzer.graph.edits.versions import with_operator, with_opset
from fuzzer.graph.tensors import convert
from tests.support import SCATTER_ADD, case, lines

POOL = """(float[1,1,2,3] x) => (float[1,1,?,?] y) {
    y = MaxPool<kernel_shape = [1,2], pads = [0,1,0,0]>(x) }"""


def test_a_new_opset_turns_an_attribute_into_an_operand_and_back():
    old = case("(float[1,2] x) => (float[1,1] y) { y = ReduceMax<axes = [1]>(x) }", opset=13)
    new = with_opset(old, 18)
    assert lines(new)[1:] == ["constant axes: int64[1] [1]", "y = ReduceMax(x, axes)"]
    assert lines(with_opset(new, 13)) == lines(old)


def test_an_opset_that_lacks_an_attribute_in_use_is_refused():
    assert with_opset(case(SCATTER_ADD), 13) is None


def test_operands_follow_their_names_to_new_positions():
    graph = "(float[1] x) => (float[2] y) <float[1] s = {2}> { y = Resize(x, s) }"
    assert lines(with_opset(case(graph, opset=10), 13))[-1] == "y = Resize(x, _, s)"


def test_a_sibling_from_another_opset_takes_the_graph_there():
    swapped = with_operator(scatter := case(SCATTER_ADD), scatter.nodes[0], "Scatter")
    assert (swapped.opset, lines(swapped)[-1]) == (9, "y = Scatter(data, indices, updates)")


def test_spatial_settings_follow_a_change_of_rank():
    assert lines(without_axis(case(POOL), 2))[-1] == "y = MaxPool(x, kernel_shape=[2], pads=[1, 0])"
    raised = "y = MaxPool(x, kernel_shape=[1, 2, 1], pads=[0, 1, 0, 0, 0, 0])"
    assert lines(with_axis(case(POOL), 4))[-1] == raised


def test_a_permutation_follows_a_change_of_rank():
    model = case("(float[2,3,4] x) => (float[4,2,3] y) { y = Transpose<perm = [2,0,1]>(x) }")
    assert lines(without_axis(model, 1))[-1] == "y = Transpose(x, perm=[1, 0])"


def test_indices_stay_in_range_when_their_axis_is_cropped():
    model = case(SCATTER_ADD, indices=[2, -3])
    cropped = with_extent(model, dims(model)[:1], 2)
    assert cropped.input_sets[0]["indices"].tolist() == [0, -1]


def test_a_new_dtype_leaves_indices_alone():
    model = with_dtype(case(SCATTER_ADD), np.dtype("float32"), np.dtype("int8"))
    assert [data.dtype.name for data in model.feeds[0]] == ["int8", "int64", "int8"]


def test_extreme_values_stay_extreme_in_another_dtype():
    extremes = np.array([-(2**63), 5, 2**63 - 1])
    assert convert(extremes, np.dtype("int8")).tolist() == [-128, 5, 127]
    assert convert(convert(extremes, np.dtype("float16")), extremes.dtype).tolist() == [*extremes]


def test_an_isolated_node_gets_data_as_inputs_and_settings_as_constants(engines):
    model = case(
        """(float[1] x, float[2] like) => (float[2] y) {
            n = Neg(x)  s = Shape(like)  e = Expand(n, s)  y = Abs(e) }""",
        x=[3],
    )
    node = model.nodes[2]
    assert lines(isolate(model, [node], node, engines.oracle.values(model))) == [
        "input n: float32[1] [-3.0]",
        "constant s: int64[1] [2]",
        "e = Expand(n, s)",
    ]


def test_a_branch_is_inlined_though_its_sibling_uses_the_same_names():
    model = case(
        """(bool c, float[1] x) => (float[1] y) { y = If(c) <
            then_branch = a () => (float[1] r) { r = Neg(x) },
            else_branch = b () => (float[1] r) { r = Abs(x) }> }"""
    )
    assert inline_branch(model, model.nodes[0], "else_branch").operators == ["Abs"]
