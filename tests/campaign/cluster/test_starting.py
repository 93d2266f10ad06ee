"""What the processes of a campaign import, and workers that cannot start."""

import pytest

from tests.campaign.rays import campaign, path_with, shadow_every_module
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


def test_nothing_imports_from_the_current_folder(folder):
    """test_faults.py asks the same of a cluster."""
    imported = shadow_every_module(folder)
    patch = write_patch(folder / "p.diff", ("class Tan(", "op.tan(", "op.sin("))
    with campaign(folder, *ONE_BATCH, "--patch", patch) as running:
        wait_until(lambda: running.process.poll() is not None or imported(), seconds=400)
        assert (imported(), running.process.returncode) == ([], 0), running.log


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
    settings = {"PYTHONPATH": path_with(folder / "site")}
    # Ray notices that a process has died only when this time is up.
    settings |= {"RAY_worker_register_timeout_seconds": "5"} if "_exit" in fault else {}
    with campaign(folder, *ONE_BATCH, **settings) as running:
        assert running.process.wait(200) == 3
    last = running.log.splitlines()[-1]
    assert last.startswith("error: no node can run workers")
    assert reason in last
