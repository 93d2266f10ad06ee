import pytest

from fuzzer.execute.engines import Engines
from tests.triage.faults import faulty_python_in


@pytest.fixture(scope="session")
def faulty_python(tmp_path_factory):
    return faulty_python_in(tmp_path_factory.mktemp("faulty"))


@pytest.fixture
def faulty(faulty_python):
    """New engines for each test, on the same warm parents."""
    with Engines(faulty_python) as engines:
        yield engines
