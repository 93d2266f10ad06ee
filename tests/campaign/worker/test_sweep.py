from random import Random

from fuzzer.campaign.worker.sweep import Sweep, trait_features
from fuzzer.mutate.trait_edits import trait_edits
from fuzzer.mutate.traits import traits_of
from tests.support import case

MODEL = case("(float[2,3] x) => (float[2,1] y) { y = ReduceSum<axes = [1]>(x) }", 11)
NODE = MODEL.nodes[0]
EVERY = {edit.trait for edit in trait_edits(MODEL, NODE, Random(0))}


def drawn(sweep):
    return {edit.trait for edit in sweep.edits(MODEL, NODE, 200, Random(0))}


def test_a_trait_comes_up_until_it_has_met_each_trait_of_the_node():
    sweep, held = Sweep(set(trait_features(NODE.op_type, EVERY))), traits_of(MODEL, NODE)
    sweep.note_pass("ReduceSum", held | EVERY - {"keepdims=0"})
    sweep.note_pass("ReduceSum", {"keepdims=0"})
    assert drawn(sweep) == {"keepdims=0"}
    sweep.note_pass("ReduceSum", held | {"keepdims=0"})
    assert drawn(sweep) == set()


def test_a_trait_that_is_never_reached_is_given_up():
    sweep = Sweep(set(trait_features(NODE.op_type, EVERY - {"T bfloat16", "keepdims=0"})))
    sweep.note_pass("ReduceSum", traits_of(MODEL, NODE) | EVERY)
    assert "keepdims=0" in drawn(sweep)
    for trait in ["keepdims=0", "T bfloat16"] * 4:
        sweep.note_miss("ReduceSum", trait)
    assert drawn(sweep) == set()


def test_a_kind_of_trait_that_has_paid_elsewhere_is_drawn_first():
    sweep = Sweep(set(), favour=lambda kind: 1e9 if kind == "0" else 1)
    assert drawn(sweep) == {"data first 0", "data last 0"}


def test_one_seed_is_enough_for_each_trait():
    other = case("(float[4,5] x) => (float[4,1] y) { y = ReduceSum<axes = [1]>(x) }", 11)
    flat = case("(float[4,5] x) => (float[4] y) { y = ReduceSum<axes = [1], keepdims = 0>(x) }", 11)
    sweep = Sweep(set())
    wanted = [sweep.has_untried_trait(seed, "ReduceSum") for seed in (MODEL, other, flat, flat)]
    assert wanted == [True, False, True, False]
    elsewhere = Sweep(set(trait_features(NODE.op_type, traits_of(MODEL, NODE))))
    assert not elsewhere.has_untried_trait(MODEL, "ReduceSum")


def test_a_trait_that_fails_by_itself_is_left_and_one_of_several_is_tried_again():
    untried = {"keepdims=0", "T float16", "T int32"}
    sweep = Sweep(set(trait_features(NODE.op_type, EVERY - untried)))
    sweep.note_pass("ReduceSum", traits_of(MODEL, NODE) | EVERY)
    sweep.note_failure("ReduceSum", ["T float16", "T int32"])
    sweep.note_failure("ReduceSum", ["T int32"])
    assert [sweep.is_in_doubt("ReduceSum", each) for each in sorted(untried)] == [True, True, False]
    firsts = [sweep.edits(MODEL, NODE, 1, Random(n))[0].trait for n in range(30)]
    assert set(firsts) == {"keepdims=0", "T float16"}


def test_no_edit_replaces_a_trait_that_still_waits_for_its_test():
    edits = Sweep(set()).edits(MODEL, NODE, 500, Random(0), kept=["T float32", "keepdims=1"])
    traits = {edit.trait for edit in edits}
    assert "version 13" in traits
    assert not traits & {"T float16", "keepdims=0", "no keepdims"}
