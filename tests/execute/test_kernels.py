"""The fast path's own linker and caches."""

import os

import numpy as np
import pytest

from fuzzer.execute.child.linker import Image, Unlinkable
from fuzzer.execute.child.shared_cache import SharedCache
from fuzzer.execute.compiler import TvmPath
from fuzzer.vocabulary import Pipeline
from tests.support import case, unary

NEEDS = {
    "the maths library": "(float[3] x) => (float[3] y) { y = Erf(x) }",
    "float16 helpers": "(float16[3] x) => (float16[3] y) { y = Mul(x, x) }",
    "a packed function": """(float[5] x) => (float[2] y, int64[2] i) <int64[1] k = {2}> {
        y, i = TopK(x, k) }""",
    "symbolic dims": "(float[N,M] x, float[M] b) => (float[N,M] y) { y = Add(x, b) }",
    "a dim that is computed": """(float[N] x) => (float[M] y) {
        c = Concat<axis = 0>(x, x) y = Neg(c) }""",
    "a result": """(float[2] x) => (float y) <int64 i = {0}> {
        s = Shape(x) n = Gather(s, i) y = Cast<to = 1>(n) }""",
    "a workspace": "(float[40,40] x) => (float[40,40] y) { y = Softmax(x) }",
    "a parallel loop": """(float[3] x, int64[1] i) => (float[3] y) <float[1] u = {7}> {
        y = ScatterElements(x, i, u) }""",
}


def misses(engines, model):
    """How many programs and kernels the fast path builds for a model, and its outputs."""
    counts = engines.tvm.sandbox.counts
    assert engines.tvm.fast_path_problem is None
    before = counts.copy()
    outputs = [each.outputs for each in engines.tvm.run(model, TvmPath.FAST)]
    return *((counts - before)[f"{cache} misses"] for cache in ("program", "kernel")), outputs


@pytest.mark.parametrize("graph", NEEDS.values(), ids=NEEDS)
def test_a_linked_kernel_gives_what_stock_tvm_gives(engines, graph):
    [fast], [stock] = (engines.tvm.run(case(graph), p) for p in (TvmPath.FAST, TvmPath.FRESH))
    for one, other in zip(fast.outputs, stock.outputs, strict=True):
        np.testing.assert_allclose(one, other, rtol=1e-6)


def test_models_that_import_alike_share_a_program_and_others_their_kernels(engines):
    graph = "(float[17] x) => (float[17] y) { y = Sin(x) }"
    longer = graph.replace("y = Sin(x)", "s = Sin(x) y = Cos(s)")
    assert misses(engines, case(graph, opset=18))[:2] == (1, 1)
    assert misses(engines, case(graph, opset=9))[:2] == (0, 0)
    assert misses(engines, case(longer))[:2] == (1, 1)


def test_constants_are_folded_by_kernels_from_the_same_cache(engines):
    graph = """(float[1] x) => (float[23] y) <float[23] c = {%s}> {
        s = Sinh(c) t = Tanh(s) y = Add(x, t) }"""
    for value, built in ((1, 3), (2, 0)):
        model = case(graph % ", ".join([str(value)] * 23), x=[0]).with_pipeline(Pipeline.FUSED)
        _, kernels, [[y]] = misses(engines, model)
        assert (kernels, y[22]) == (built, pytest.approx(np.tanh(np.sinh(value))))


def test_programs_that_differ_only_in_the_sign_of_a_zero_are_not_confused(engines):
    graph = "(float x) => (float y) <float c = {%s}> { y = Div(x, c) }".replace(
        "float ", "float[2] "
    )
    results = [
        misses(engines, case(graph % c, x=[1, 1]))[2][0][0][0] for c in ("0.0, 1", "-0.0, 1")
    ]
    assert results == [np.inf, -np.inf]


def test_kernels_outlive_a_child_that_crashes(planted):
    model = case("(float[19] x) => (float[19] y) { y = Neg(x) }", x=range(19))
    assert misses(planted, model)[:2] == (1, 1)
    assert planted.tvm.run(unary("Cosh"), TvmPath.FAST).message == "SIGSEGV"
    programs, kernels, [[y]] = misses(planted, model)
    assert (programs, kernels, y[18]) == (1, 0, -18)


def test_the_shared_cache_forgets_the_oldest_and_never_gives_a_wrong_value():
    cache, values = SharedCache(size=4000, slots=1 << 12), [os.urandom(90 + n) for n in range(100)]
    for number, value in enumerate(values):
        cache.put(str(number), value)
    kept = [cache.get(str(number)) for number in range(100)]
    assert (kept[0], kept[-10:]) == (None, values[-10:])
    assert all(got in (None, value) for got, value in zip(kept, values, strict=True))


def test_an_object_for_another_processor_is_left_to_the_jit():
    with pytest.raises(Unlinkable):
        Image(b"\x7fELF".ljust(18, b"\0") + b"\xb7\x00".ljust(46, b"\0"), lambda _: 1)
