"""Campaigns on passes and on schedules, from the built-in seeds and grown graphs."""

import pytest

from fuzzer.recipes.steps import STEPS
from tests.support import mutagraph, objects


@pytest.mark.slow
@pytest.mark.usefixtures("no_ray")
@pytest.mark.parametrize(("focus", "tests"), [("passes", 120), ("schedules", 60)])
def test_a_focus_finds_bugs_of_its_own_steps_that_reproduce(tmp_path, focus, tests):
    options = ["--focus", focus.upper(), "--tests", tests, "--workers", 1, "--seed", 1, "--json"]
    *found, summary = objects(mutagraph("fuzz", *options, cwd=tmp_path))
    assert (summary["tests"], summary["own_errors"]) == (tests, 0)
    assert {STEPS[name].focus for name in summary["steps"] if name in STEPS} == {focus}
    [first, *_] = [each for each in found if each["culprit"] and each["verdict"] == "bug"]
    assert first["title"].startswith(first["culprit"])
    assert STEPS[first["recipe"][-1]["step"]].focus == focus
    assert summary["steps"][first["culprit"]]["bugs"] >= 1
    assert first["culprit"] in mutagraph("status", cwd=tmp_path).stdout
    [report] = objects(mutagraph("report", first["id"], "-o", "out", "--json", cwd=tmp_path))
    assert report["reproduces"]
