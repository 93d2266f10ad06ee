from random import Random

import numpy as np
import pytest

from fuzzer.graph.arguments import setting
from fuzzer.mutate import boundaries, large_tensors, operands, settings, shape_chains
from fuzzer.mutate.trait_edits import trait_edits
from fuzzer.mutate.traits import traits_of
from tests.mutate.test_mutators import ADD, input_shapes, mutants
from tests.support import case, unary

POOL = """(float[1,1,8] x) => (float[1,1,3] y) {
    y = MaxPool<kernel_shape = [2], strides = [3]>(x) }"""
GATHER = "(float[3] x) => (float[1] y) <int64[1] i = {1}> { y = Gather(x, i) }"


def test_traits_name_what_a_converter_may_branch_on():
    model = case(POOL)
    assert traits_of(model, model.nodes[0]) >= {
        *("version 12", "pipeline default", "1 outputs", "no pads", "strides above one"),
        *("X input", "T float32", "X rank 3", "X first 1"),
    }


def test_edits_give_valid_cases_the_traits_that_they_are_for(engines):
    model, reached = case(POOL), set()
    for edit in (e for n in range(2) for e in trait_edits(model, model.nodes[0], Random(n))):
        if valid := engines.oracle.accept(edit.make()):
            reached |= {edit.trait} & traits_of(valid.case, valid.case.nodes[-1])
    assert reached >= {
        *("version 8", "ceil_mode=1", "auto_pad=SAME_LOWER", "strides extreme", "2 outputs"),
        *("T float16", "X constant", "X last open", "X rank 4", "pipeline fused"),
    }


def test_integer_settings_reach_the_ends_of_their_types():
    strides = {
        setting(mutant, mutant.nodes[0], "strides")[0]
        for mutant in mutants(settings.extreme_setting, case(POOL), 300)
    }
    assert {17, 256, 2**31, 2**63 - 1} <= strides


def test_an_operand_from_shape_also_gets_values_out_of_range(engines):
    made = mutants(shape_chains.operand_from_shape, case(GATHER, x=[10, 20, 30]), 40)
    chains = [each for each in made if each.nodes[-1].inputs[0].name == "x"]
    accepted = list(map(engines.oracle.accept, chains))
    assert None in accepted
    assert {valid.expected[0][0].item() for valid in accepted if valid} == {20, 30}


def test_extents_pass_the_range_of_float16_and_stop_at_a_million():
    sizes = {mutant.elements for mutant in mutants(large_tensors.large_extent, unary("Relu"), 40)}
    assert {65, 2051, 70_001} <= sizes
    assert 1_000_000 < max(sizes) <= large_tensors.MOST_ELEMENTS


def test_an_extent_lands_on_and_beside_a_multiple_of_the_stride():
    made = mutants(boundaries.size_on_a_boundary, case(POOL), 300)
    assert {(1, 1, 5), (1, 1, 6), (1, 1, 7)} <= {input_shapes(mutant)[0] for mutant in made}


@pytest.mark.parametrize(
    ("model", "unit"),
    [
        (unary("Round"), 1),
        (
            case("(float[4] x) => (uint8[4] y) <float s = {0.25}> { y = QuantizeLinear(x, s) }"),
            0.25,
        ),
    ],
)
def test_values_land_halfway_between_two_results(model, unit):
    made = mutants(boundaries.value_on_a_boundary, model, 10)
    assert any(np.any(mutant.feeds[0][0] / unit % 1 == 0.5) for mutant in made)


def test_keep_params_always_has_a_parameter_to_keep():
    made = mutants(operands.keep_parameters, case(ADD), 20)
    assert {(m.pipeline, len(m.graph.initializers)) for m in made} == {
        ("keep-params", 1),
        ("keep-params", 2),
    }


def test_a_version_with_other_arguments_weighs_more_than_one_with_other_dtypes():
    model = case("(float[2,3] x) => (float[2,1] y) { y = ReduceMax<axes = [1]>(x) }", 11)
    weights = {edit.trait: edit.weight for edit in trait_edits(model, model.nodes[0], Random(0))}
    assert weights["version 18"] > weights["version 13"] == weights["version 12"]


def test_indices_that_cover_a_part_of_the_data_are_a_trait():
    graph = "(float[3,3] x, int64[2,%d] i) => (float[2,%d] y) { y = GatherElements(x, i) }"
    whole, part = (case(graph % (n, n), i=np.zeros((2, n), int)) for n in (3, 2))
    assert traits_of(part, part.nodes[0]) - traits_of(whole, whole.nodes[0]) == {"indices cropped"}
