import pytest

from fuzzer.loading.files import case_paths, load_case
from fuzzer.vocabulary import Pipeline
from seeds import OWN_GRAPHS
from seeds.node_tests import node_tests


@pytest.mark.parametrize("path", list(case_paths(OWN_GRAPHS)), ids=lambda path: path.stem)
def test_our_own_seeds_pass_unmutated(tester, path):
    for pipeline in (Pipeline.DEFAULT, Pipeline.FUSED):
        assert tester.test(load_case(path).with_pipeline(pipeline)) == []


@pytest.mark.slow
def test_node_tests_are_collected_once_and_again_if_the_cache_is_damaged(tmp_path):
    def collect():
        steps = []
        return node_tests(lambda *step: steps.append(step), tmp_path), steps

    first, steps = collect()
    assert len(first) > 1000
    assert steps[-1][0] == steps[-1][1] == len(steps)
    assert collect() == (first, [])

    [cache] = tmp_path.iterdir()
    cache.write_bytes(cache.read_bytes()[:1000])
    assert collect() == (first, steps)
