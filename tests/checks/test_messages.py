"""On errors that TVM 0.27 really raised, each model-labelled with its cause."""

import json
from itertools import combinations
from pathlib import Path

from fuzzer.checks.messages import error_identity, sounds_deliberate
from fuzzer.execute.outcome import Frame

LOG = Path(__file__).with_name("errors_of_tvm_0_27.jsonl")
ERRORS = [json.loads(line) for line in LOG.read_text().splitlines()]


def identity(error):
    return error_identity(error["message"], [Frame(*frame) for frame in error["frames"]])


def test_errors_are_the_same_exactly_when_their_cause_is():
    for one, other in combinations(ERRORS, 2):
        assert (identity(one) == identity(other)) == (one["cause"] == other["cause"]), (one, other)


def test_only_refusals_sound_deliberate():
    declined = {error["cause"] for error in ERRORS if sounds_deliberate(error["message"])}
    assert declined == {"operator without a converter", "Shape into an operator"}
