import pytest

from benchmarks.in_process import without_ray


@pytest.fixture
def no_ray():
    with without_ray():
        yield
