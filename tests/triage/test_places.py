"""Where triage puts TVM's real faults, and faults that are planted in it."""

import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from fuzzer import api
from fuzzer.execute.compiler import COMPILES_A_SECOND, TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.limits import Limits
from fuzzer.graph.files import case_paths, load_case
from fuzzer.graph.names import symbols
from fuzzer.judge.check import judge_case
from fuzzer.judge.tester import Tester
from fuzzer.patching.diff import read_patch
from fuzzer.patching.linked_copy import python_with_sources
from fuzzer.triage.job import minimise
from fuzzer.triage.places.call_check import CallOutcome, check_call
from fuzzer.triage.places.search import PlaceSearch
from seeds import OWN_GRAPHS
from tests.planting import IMPORTER, INSTALLED, write_patch
from tests.support import SCATTER_ADD, case, record_in, unary

SCALAR = "(float[2] x) => (%s y) <int64 i = {0}> { s = Shape(x) n = Gather(s, i) y = %s(n) }"
SMALLER_INDICES = """(float[1,2,2] d, int64[1,2,1] i, float[1,2,1] u) => (float[1,2,2] y) {
    y = ScatterElements(d, i, u) }"""
EMPTY_RANGE = """(float[2] x) => (float[?] y) <int64[1] from = {1}, int64[1] to = {0}> {
    y = Slice(x, from, to) }"""


def found(model, engines):
    return minimise(judge_case(model, engines).diagnosis, model, engines)


@pytest.mark.parametrize(
    ("model", "layer", "function", "title"),
    [
        (
            case("(float[2] x) => (int64 y) { s = SplitToSequence(x) y = SequenceLength(s) }"),
            "importer",
            "SplitToSequence._impl_v11",
            "SplitToSequence returns no sequence where one belongs",
        ),
        (
            case(SCALAR % ("int64[?]", "Unique")),
            "importer",
            "ONNXGraphImporter._construct_nodes",
            "A scalar taken from a shape reaches converters that expect a tensor",
        ),
        (
            case("(float[?,?] x) => (float[?,?] y) { y = Relu(x) }", x=np.ones([2, 3])),
            "importer",
            "get_info",
            "The importer takes different unnamed or empty dims for one",
        ),
        (
            case("(float[1,1] x) => (int32[1,1] y) { y = EyeLike<dtype = 6>(x) }"),
            "importer",
            "EyeLike._impl_v9",
            "EyeLike fails to import with dtype=int32",
        ),
        (
            case(SMALLER_INDICES, i=[[[0], [0]]]),
            "operator",
            "scatter_elements.gen_ir",
            "ScatterElements gives wrong values with indices smaller than data",
        ),
        (
            case(EMPTY_RANGE),
            "operator",
            "relax.strided_slice",
            "Slice gets the wrong shape from relax.strided_slice",
        ),
        (
            case("(float[1] x) => (float[1] y) { d = Sub(x, x) y = Exp(d) }", x=[np.inf]),
            "pass",
            "FuseTIR",
            "Sub gives wrong values with a repeated operand",
        ),
        (
            unary("Asin", "float16"),
            "codegen",
            "CodeGenLLVM::CreateIntrinsic",
            "Asin fails to compile with float16",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_a_fault_is_put_down_to_what_made_the_bad_value(engines, model, layer, function, title):
    discovery = found(model, engines)
    assert (discovery.cause.place.layer, discovery.cause.place.function) == (layer, function)
    assert discovery.title.startswith(title)


def test_a_wrong_converter_and_a_wrong_kernel_of_one_operator_are_told_apart(tmp_path):
    tvm = Path(find_spec("tvm").origin).parent
    edits = {
        "relax/frontend/onnx/onnx_frontend.py": ("relax.op.tan(", "relax.op.sin("),
        "topi/math.py": ("te.cos(x(*i))", "te.sin(x(*i))"),
    }
    sources = {file: (tvm / file).read_text().replace(*edit) for file, edit in edits.items()}
    with Engines(python_with_sources(sys.executable, tvm, sources, tmp_path)) as engines:
        converter, kernel = (found(unary(name), engines).cause.place for name in ("Tan", "Cos"))
    assert (converter.layer, converter.function) == ("importer", "Tan._impl_v7")
    assert (kernel.file, kernel.function) == ("python/tvm/topi/math.py", "cos")
    assert "te.sin(x(*i))" in kernel.excerpt


WRAPPERS = """
def wrap(importer):
    convert = importer.ONNXGraphImporter._convert_operator
    def without_reduction(self, name, inputs, attributes, opset):
        attributes.pop("reduction", None)
        return convert(self, name, inputs, attributes, opset)
    importer.ONNXGraphImporter._convert_operator = without_reduction
    negate = lambda bb, inputs, *_: importer.relax.op.negative(inputs[0])
    importer.Abs.get_converter = staticmethod(lambda opset: negate)
"""


def test_converters_that_another_file_wraps_are_placed(tmp_path):
    hook = "\nimport sys, tvm.wrappers\ntvm.wrappers.wrap(sys.modules[__name__])\n"
    sources = {IMPORTER: (INSTALLED / IMPORTER).read_text() + hook, "wrappers.py": WRAPPERS}
    with Engines(python_with_sources(sys.executable, INSTALLED, sources, tmp_path)) as engines:
        wrapped, replaced = (found(m, engines) for m in (case(SCATTER_ADD), unary("Abs", x=[1, 2])))
    assert wrapped.title == "ScatterElements ignores reduction=add"
    assert (replaced.cause.place.layer, replaced.cause.place.function) == ("importer", "Abs")


def test_a_finding_is_kept_when_the_search_for_its_place_fails(planted, tmp_path, monkeypatch):
    monkeypatch.setattr(PlaceSearch, "trace", property(lambda _: [][0]))
    record_in(tmp_path / "db", case(SCATTER_ADD), planted)
    [finding] = api.findings(tmp_path / "db")
    assert finding.evidence.title == "ScatterElements gives wrong values with reduction=add"
    assert "IndexError at fuzzer/triage/places/" in finding.evidence.place.why


def test_a_converter_that_never_returns_is_placed_and_costs_few_time_limits():
    model = case("""(float[1] x) => (float[?] y) {
        s = SplitToSequence(x) y = ConcatFromSequence<axis = 0>(s) }""")
    with Engines(limits=Limits(cpu_seconds=2)) as engines:
        diagnosis = judge_case(model, engines, model.pipeline).diagnosis
        before, discovery = engines.tvm.compiles, minimise(diagnosis, model, engines)
    assert (diagnosis.failure.symptom, discovery.diagnosis.verdict) == ("timeout", "bug")
    assert discovery.diagnosis.reason.endswith(discovery.diagnosis.failure.message)
    assert discovery.cause.place.function == "SplitToSequence._impl_v11"
    time_limit = 2 * COMPILES_A_SECOND  # as which a hang counts
    assert engines.tvm.compiles - before < 6 * time_limit


def test_a_case_that_kills_tvm_as_it_is_lowered_keeps_the_trace_of_its_import(tmp_path):
    edit = ("def tan(", "    return ", '    __import__("ctypes").string_at(0)\n    return ')
    model = unary("Tan")
    patch = read_patch(write_patch(tmp_path / "p", edit, path="topi/math.py"))
    with Engines(patch=patch) as engines:
        tester = Tester(engines, TvmPath.FAST)
        assert engines.tvm.trace(model) is None
        spans = PlaceSearch(tester.test(model)[0], [], tester).trace.spans
    assert "Tan" in [span.name for span in spans]


def test_shrinking_keeps_a_misread_dim(engines):
    graph = """(float[a] x, float[b] z, float["a + 2*b"] w) => (float[?] y) {
        c = Concat<axis = 0>(x, z, z) y = Add(c, w) }"""
    discovery = found(case(graph, x=[1], z=[1, 2], w=[1, 2, 3, 4, 5]), engines)
    assert discovery.cause.place.function == "parse_shape_name"
    assert any("*" in name for name in symbols(discovery.diagnosis.failure.case))


def test_no_call_of_a_model_that_passes_is_taken_for_wrong(tester):
    passing = [c for c in map(load_case, case_paths(OWN_GRAPHS)) if tester.test(c) == []]
    calls = [k for c in passing for k in tester.engines.tvm.run_calls(c, TvmPath.FAST).calls]
    outcomes = [check_call(call, tester.oracle) for call in calls]
    assert [c.name for c, s in zip(calls, outcomes, strict=True) if s is CallOutcome.WRONG] == []
    assert outcomes.count(CallOutcome.RIGHT) > 0.8 * len(calls) > 50
