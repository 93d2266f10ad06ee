"""Faults, on a real Ray of several nodes."""

import os
import resource
import shutil
import signal
from pathlib import Path

import psutil
import pytest

import fuzzer
from fuzzer import api
from tests import planting
from tests.campaign import in_process
from tests.campaign.rays import (
    cluster,
    fuzz_with,
    healthy_seed,
    path_with,
    processes_below,
    shadow_every_module,
)
from tests.support import SCATTER_ADD, descendants, is_alive, wait_until, write_model

pytestmark = pytest.mark.slow

CHILD = "execute/child"
# Ray's client ends if it cannot recover an object that its node held, which is a matter of luck.
CLIENT_THAT_OUTLIVES_ITS_NODE = """
import sys
if "fuzzer.campaign.cluster.gateway" in sys.orig_argv:
    import ray
    ray.put = lambda value: value
"""


@pytest.fixture(scope="module")
def ray():
    with cluster() as own:
        own.node = own.add_node()
        yield own


@pytest.fixture
def fuzz(ray, tmp_path, planted_python):
    """Starts the same command each time. Its seed is wrong on the planted TVM."""
    write_model(tmp_path / "seed.onnxtxt", SCATTER_ADD)
    usual = ["--seeds", "seed.onnxtxt", "--ops", "ScatterElements", "--python", planted_python]
    return lambda *more: ray.campaign(tmp_path, *usual, *more)


def blamed(db):
    return {finding.id: finding.evidence.operator for finding in api.findings(db)}


def children_on(ray):
    """By the cluster's token, since a process whose parent has died is below no node."""
    return [
        each.pid
        for each in psutil.process_iter(["cmdline", "environ"])
        if CHILD in " ".join(each.info["cmdline"] or ())
        and (each.info["environ"] or {}).items() >= ray.token.items()
    ]


def nothing_is_left_on(ray):
    return wait_until(lambda: not children_on(ray) + processes_below(ray.node, "ray::Worker"))


def test_a_campaign_follows_its_children_workers_and_nodes(ray, fuzz, tmp_path):
    imported = shadow_every_module(tmp_path)
    with fuzz() as running:
        assert running.goes_on()
        children = wait_until(lambda: [p for p in children_on(ray) if not descendants(p)])
        os.kill(children[0], signal.SIGKILL)
        assert running.goes_on()
        assert api.status(running.db).workers_lost == 0

        os.kill(processes_below(ray.node, "ray::Worker")[0], signal.SIGKILL)
        running.wait_for("a worker was lost")
        assert running.goes_on()

        second = ray.add_node()
        wait_until(lambda: api.status(running.db).workers == 2)
        ray.signal_node(ray.node, signal.SIGKILL)
        running.wait_for("has left")
        assert running.goes_on()

        ray.signal_node(second, signal.SIGSTOP)
        ray.node = ray.add_node()
        running.wait_for("has left", times=2)
        assert running.goes_on()
        ray.signal_node(second, signal.SIGKILL)

        running.process.terminate()
        assert running.process.wait(120) == 0
    status = api.status(running.db)
    assert f"This run: {status.tests:,} tests" in running.log
    assert status.tests % 20 == 0  # whole batches
    assert (status.workers, status.own_errors) == (1, 0)
    assert "ScatterElements" in blamed(running.db).values()
    assert imported() == []  # from the driver's folder, on any node
    assert nothing_is_left_on(ray)


def test_a_campaign_resumes_after_a_killed_driver_and_after_a_full_disk(ray, fuzz, planted_python):
    with fuzz() as killed:
        killed.wait_for("Fuzzing")
        wait_until(lambda: api.status(killed.db).waiting)
        killed.process.kill()
    assert nothing_is_left_on(ray)
    before = api.status(db := killed.db)
    assert (bool(before.waiting), before.running) == (True, False)

    same = {
        "seeds": [db.with_name("seed.onnxtxt")],
        "operators": ["ScatterElements"],
        "python": planted_python,
        "focus": ["importer"],
    }
    in_process.fuzz(db, tests=0, **same)
    after = api.status(db)
    assert (after.waiting, after.tests) == (0, before.tests)
    assert "ScatterElements" in blamed(db).values()

    with fuzz() as cramped:
        assert cramped.goes_on()
        found, committed = blamed(db), api.status(db).tests
        api.mark(1, "reported", db)
        api.backup(copy := db.with_name("copy.db"), db)
        # No file may grow past this: the log fits, and the database's next write does not.
        resource.prlimit(cramped.process.pid, resource.RLIMIT_FSIZE, (16 << 10,) * 2)
        assert cramped.process.wait(120) == 3
    assert "mutagraph.db: disk I/O error; what was committed is kept" in cramped.log
    assert nothing_is_left_on(ray)

    assert in_process.fuzz(db, tests=1, **same).tests == 1
    for each in (db, copy):
        assert api.status(each).tests >= committed
        assert blamed(each).keys() >= found.keys()
        assert api.show(1, each).finding.status == "reported"


def test_a_frozen_worker_is_given_up_and_ctrl_c_ends_the_campaign(ray, tmp_path):
    program = fuzz_with(
        "pool.PATIENCE_FOR_TRIAGE, pool.PATIENCE_FOR_BATCH, pool.PATIENCE_A_TEST = 1, 1, 0"
    )
    with ray.campaign(tmp_path, *healthy_seed(tmp_path), program=program) as running:
        assert running.goes_on()
        [worker] = wait_until(lambda: processes_below(ray.node, "ray::Worker"))
        os.kill(worker, signal.SIGSTOP)
        running.wait_for("it gave no answer in time")
        assert running.goes_on()
        assert wait_until(lambda: not is_alive(worker))
        os.killpg(running.process.pid, signal.SIGINT)
        assert running.process.wait(120) == 0
    assert nothing_is_left_on(ray)


def test_a_batch_that_kills_every_worker_ends_the_campaign_with_a_message(ray, tmp_path):
    python = planting.python_with(tmp_path, planting.KILLS_ITS_WORKER)
    write_model(tmp_path / "seed.onnxtxt", "(float[2] x) => (float[2] y) { y = Sinh(x) }")
    arguments = ["--seeds", "seed.onnxtxt", "--python", python]
    fuzz = fuzz_with("loop.MAX_DEATHS_IN_A_ROW = 1")
    with ray.campaign(tmp_path, *arguments, program=fuzz) as doomed:
        assert doomed.process.wait(400) == 3
    assert "error: workers keep dying" in doomed.log
    assert api.status(doomed.db).tests == 0
    assert nothing_is_left_on(ray)


def test_other_software_is_refused_and_the_driver_outlasts_the_head_and_its_own_node(
    ray, tmp_path, planted_python
):
    """Last, since it ends the cluster."""
    other = shutil.copytree(Path(fuzzer.__file__).parent, tmp_path / "other/fuzzer")
    (other / "newer.py").write_text("# another Mutagraph\n")
    ray.add_node(PYTHONPATH=path_with(planted_python.parent / "python"))
    ray.add_node(PYTHONPATH=path_with(other.parent))
    (tmp_path / "sitecustomize.py").write_text(CLIENT_THAT_OUTLIVES_ITS_NODE)
    with ray.campaign(tmp_path, *healthy_seed(tmp_path), PYTHONPATH=path_with(tmp_path)) as running:
        running.wait_for(") is refused: it has TVM 0.")
        running.wait_for(") is refused: it has Mutagraph 0.")
        assert running.goes_on()
        assert api.status(running.db).workers == 1

        ray.restart()
        running.wait_for("connected to Ray again")
        running.wait_for("the cluster has no CPUs")

        ray.signal_node(ray.own_raylet, signal.SIGKILL)
        ray.add_node()
        running.wait_for("the driver's own node has left")
        assert running.goes_on()
