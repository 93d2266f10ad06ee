from pathlib import Path

import onnx
import pytest

from fuzzer.campaign.driver.reach import reachable
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.seeding.cutting import cut, needs_cutting
from fuzzer.campaign.seeding.gathering import builtin_seeds
from fuzzer.loading.files import load_case

pytestmark = pytest.mark.slow


def test_there_is_a_seed_for_every_operator_that_both_engines_have(engines):
    held = {name for seed in builtin_seeds(Observer()) for name in seed.case.operators}
    versions = reachable(engines.tvm, engines.oracle).versions
    supported = {version.partition("-")[0] for version in versions}
    assert {"Add", "Conv"} <= supported <= held


def test_a_real_model_is_cut_into_small_distinct_seeds(engines):
    model = load_case(Path(onnx.__file__).parent / "backend/test/data/light/light_shufflenet.onnx")
    parts = list(cut(model, engines.oracle))
    assert needs_cutting(model)
    assert not any(map(needs_cutting, parts))
    assert len({part.graph_digest for part in parts}) == len(parts) < len(model.nodes) / 4
    held = {operator for part in parts for operator in part.operators}
    assert held >= {"Conv", "BatchNormalization", "Transpose", "AveragePool", "Gemm", "Concat"}
