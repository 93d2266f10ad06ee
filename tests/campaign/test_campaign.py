"""Whole campaigns."""

import pytest

from fuzzer import api
from tests.support import SCATTER_ADD, mutagraph, objects, write_model

HEALTHY_SCATTER = SCATTER_ADD.replace('<reduction = "add">', "")


@pytest.mark.slow
@pytest.mark.usefixtures("no_ray")
def test_a_campaign_finds_a_planted_bug_from_a_healthy_seed_and_resumes(tmp_path, planted_python):
    write_model(tmp_path / "seeds/scatter.onnxtxt", HEALTHY_SCATTER)
    (tmp_path / "seeds/broken.onnx").touch()
    command = ["fuzz", "--seeds", "seeds", "--ops", "scatterelements", "--python", planted_python]
    command += ["--workers", 1, "--seed", 1, "--fail-on-new", "--json"]

    first = mutagraph(*command, "--tests", 40, cwd=tmp_path)
    *found, summary = objects(first)
    assert first.returncode == 1
    assert "skipped seeds/broken.onnx: the file is empty" in first.stderr
    assert (summary["tests"], summary["workers"], summary["own_errors"]) == (40, 1, 0)
    assert (summary["findings"], summary["waiting"]) == (len(found), 0)
    [planted] = [f for f in found if f["title"].startswith("ScatterElements ignores reduction")]
    assert planted["seed_passes"]
    assert planted["id"] in summary["new_bugs"]
    db = tmp_path / "mutagraph.db"
    assert api.show(planted["id"], db).exhibit.survey
    assert all(summary["cpu_by_activity"][each] > 0 for each in ("mutation", "fast path", "triage"))
    assert all(0 < summary["cache_hit_rates"][cache] < 1 for cache in ("program", "kernel"))
    assert api.progress(db)[-1].tests == 40
    states = {(each.operator, each.version): each.state for each in api.operators(db)}
    assert (states["ScatterElements", 18], states["Conv", 11]) == ("failing", "unreached")

    second = mutagraph(*command, "--tests", 1, cwd=tmp_path)
    assert (second.returncode, objects(second)[-1]["tests"]) == (0, 41)
    assert objects(second)[-1]["doubts"] == []

    idle = mutagraph(*command[:-1], "--tests", 0, cwd=tmp_path)
    assert (idle.returncode, "No new bug" in idle.stdout) == (3, False)
    assert "cannot tell whether there is a new bug: no test ran" in idle.stderr
