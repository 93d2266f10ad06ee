import pytest
from hypothesis import HealthCheck, settings

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.judge.tester import Tester
from tests import planting

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def engines():
    with Engines() as engines:
        yield engines


@pytest.fixture(scope="session")
def tester(engines):
    return Tester(engines, TvmPath.FAST)


@pytest.fixture(scope="session")
def planted_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    return planting.python_with(folder, planting.WRONG_RESULTS, planting.SEGFAULT)


@pytest.fixture(scope="session")
def planted(planted_python):
    with Engines(planted_python) as engines:
        yield engines
