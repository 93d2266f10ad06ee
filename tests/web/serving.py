import subprocess
from contextlib import contextmanager

from tests.support import MUTAGRAPH


@contextmanager
def served_by_the_command(db, *options):
    command = [*MUTAGRAPH, "serve", "--port", "0", "--db", db, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[-1].rstrip("/")
        finally:
            server.terminate()
        assert server.stderr.read() == ""
