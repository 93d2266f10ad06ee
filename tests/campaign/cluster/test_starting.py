"""What the processes of a campaign import, and workers that cannot start."""

import os
import sys
from importlib.metadata import packages_distributions

import pytest

from tests.campaign.rays import campaign, cluster
from tests.planting import write_patch
from tests.support import wait_until, write_model

pytestmark = pytest.mark.slow

ONE_BATCH = ["--seeds", "seed.onnxtxt", "--tests", 1, "--workers", 1, "--focus", "importer"]
IN_A_WORKER = """
import os, sys
if any(each.endswith("default_worker.py") for each in sys.orig_argv):
    {}
"""


@pytest.fixture
def folder(tmp_path):
    write_model(tmp_path / "seed.onnxtxt", "(float[2] x) => (float[2] y) { y = Neg(x) }")
    return tmp_path


@pytest.fixture
def imported(folder):
    """The user has a file for the name of every module. Gives those that have been run."""
    installed = filter(str.isidentifier, packages_distributions())
    for name in {*sys.stdlib_module_names, *installed, "fuzzer", "seeds", "storage"}:
        (folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w').close()\n")
    return lambda: sorted(file.name for file in folder.glob("*.ran"))


def ends_without_importing(running, imported):
    wait_until(lambda: running.process.poll() is not None or imported(), seconds=400)
    assert (imported(), running.process.returncode) == ([], 0), running.log


def test_nothing_imports_from_the_current_folder(folder, imported):
    patch = write_patch(folder / "p.diff", ("class Tan(", "op.tan(", "op.sin("))
    with campaign(folder, *ONE_BATCH, "--patch", patch) as running:
        ends_without_importing(running, imported)


def test_nothing_on_a_cluster_imports_from_the_drivers_folder(folder, imported):
    with cluster() as ray:
        ray.add_node()
        with ray.campaign(folder, *ONE_BATCH) as running:
            ends_without_importing(running, imported)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("sys.modules['fuzzer'] = None", "No module named 'fuzzer.campaign'"),
        ("os.write(2, b'no workers today\\n'); os._exit(1)", "(no workers today)"),
    ],
)
def test_workers_that_cannot_start_end_the_campaign_with_the_reason(folder, fault, reason):
    (folder / "site").mkdir()
    (folder / "site/sitecustomize.py").write_text(IN_A_WORKER.format(fault))
    settings = {"PYTHONPATH": os.pathsep.join([str(folder / "site"), *sys.path])}
    # Ray notices that a process has died only when this time is up.
    settings |= {"RAY_worker_register_timeout_seconds": "5"} if "_exit" in fault else {}
    with campaign(folder, *ONE_BATCH, **settings) as running:
        assert running.process.wait(200) == 3
    last = running.log.splitlines()[-1]
    assert last.startswith("error: no node can run workers")
    assert reason in last
