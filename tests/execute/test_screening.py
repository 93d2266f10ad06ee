from fuzzer.execute.compiler import Screen
from fuzzer.execute.outcome import Fault
from tests.support import case, unary


def is_built(engines, operator, extent, dtype="float32", luck=0.99, traits=""):
    model = case(f"(float[{extent}] x) => (float[{extent}] y) {{ y = {operator}(x) }}")
    return bool(
        engines.tvm.run_covered(model, screen=Screen([(dtype, (extent,))], luck, traits)).results
    )


def test_a_module_like_an_earlier_one_is_built_only_by_luck(entangled):
    assert [is_built(entangled, "Floor", extent) for extent in (3, 4, 1)] == [True, False, True]
    assert is_built(entangled, "Floor", 5, luck=0.3)
    assert is_built(entangled, "Ceil", 3)
    assert is_built(entangled, "Floor", 3, traits="a setting that the importer ignores")


def test_a_module_whose_type_looks_wrong_is_always_built(entangled):
    assert all(is_built(entangled, "Sign", 3, dtype="int32") for _ in range(2))


def test_an_error_of_the_importer_is_never_screened(entangled):
    screen = Screen([("float32", (2,))], 0.99)
    for _ in range(2):
        assert isinstance(entangled.tvm.run_covered(unary("Celu"), screen=screen).results, Fault)
