import select
import subprocess

import pytest

from fuzzer import api
from tests.storage.holding import HOLDERS, stopped_holder
from tests.storage.stored import restore
from tests.support import MUTAGRAPH


@pytest.mark.slow
@pytest.mark.parametrize("kind", HOLDERS)
def test_a_command_says_whom_it_waits_for_and_goes_on_afterwards(tmp_path, kind):
    api.mark(1, "reported", db := restore("0005", tmp_path))
    command = [*MUTAGRAPH, "mark", "1", "fixed", "--db", db]
    with stopped_holder(db, kind) as holder:
        marking = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        said = marking.stderr.readline() if select.select([marking.stderr], [], [], 60)[0] else ""
        assert api.show(1, db).finding.status == "reported"
    marking.communicate()
    assert f"waiting for the write lock, which is held by process {holder.pid} " in said
    assert f"it is stopped, and `kill -CONT {holder.pid}` resumes it" in said
    assert (marking.returncode, api.show(1, db).finding.status) == (0, "fixed")
