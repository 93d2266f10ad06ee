from random import Random

from fuzzer.campaign.worker.sweep import Sweep, features_of
from fuzzer.mutate.trait_edits import trait_edits
from fuzzer.mutate.traits import traits_of
from tests.support import case

MODEL = case("(float[2,3] x) => (float[2,1] y) { y = ReduceSum<axes = [1]>(x) }", 11)
NODE = MODEL.nodes[0]
EVERY = {edit.trait for edit in trait_edits(MODEL, NODE, Random(0))}


def drawn(sweep):
    return {edit.trait for edit in sweep.edits(MODEL, NODE, 200, Random(0))}


def test_a_trait_comes_up_until_it_has_met_each_trait_of_the_node():
    sweep, held = Sweep(set(features_of(MODEL, NODE, EVERY))), traits_of(MODEL, NODE)
    sweep.note_pass("ReduceSum", held | EVERY - {"keepdims=0"})
    sweep.note_pass("ReduceSum", {"keepdims=0"})
    assert drawn(sweep) == {"keepdims=0"}
    sweep.note_pass("ReduceSum", held | {"keepdims=0"})
    assert drawn(sweep) == set()


def test_a_trait_that_is_never_reached_is_given_up():
    sweep = Sweep(set(features_of(MODEL, NODE, EVERY - {"T bfloat16", "keepdims=0"})))
    sweep.note_pass("ReduceSum", traits_of(MODEL, NODE) | EVERY)
    assert "keepdims=0" in drawn(sweep)
    for trait in ["keepdims=0", "T bfloat16"] * 4:
        sweep.note_miss("ReduceSum", trait)
    assert drawn(sweep) == set()
