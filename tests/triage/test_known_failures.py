from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.check import judge_case
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.tester import Tester
from fuzzer.triage.job import minimise
from fuzzer.triage.known_failures import match_without_compiling, without_triggers
from fuzzer.triage.signature import Signature
from tests.support import case, unary


def matches_without_compiling(tester, model, known_from):
    [first, *_] = tester.test(known_from)
    known = Signature.of(diagnose(first, tester))
    [failure, *_] = tester.test(model)
    compiles = tester.engines.tvm.compiles
    seen = match_without_compiling(failure, [known], tester)
    assert tester.engines.tvm.compiles == compiles
    return seen == known


def test_an_error_from_a_known_line_is_a_hit_only_with_the_same_operator(tester):
    chain = case("(float[2] x) => (float[2] y) { n = Neg(x) y = Celu(n) }")
    assert matches_without_compiling(tester, chain, unary("Celu"))
    determinant = case("(float[2,2] x) => (float y) { y = Det(x) }")
    assert not matches_without_compiling(tester, determinant, unary("Celu"))


def test_one_undefined_node_does_not_excuse_a_whole_graph(tester):
    graph = "(float[2] x) => (float[2] y) { r = Relu(x) t = ThresholdedRelu(x) y = Add(r, t) }"
    nan = unary("Relu", x=[float("nan"), 1])
    assert not matches_without_compiling(tester, case(graph, x=[float("nan"), -float("inf")]), nan)


def test_a_line_that_has_declined_one_model_is_no_excuse_for_another(entangled):
    tester = Tester(entangled, TvmPath.FAST)
    dynamic = case("(float[n] x) => (float[n] y) { y = Softplus(x) }")
    assert matches_without_compiling(tester, dynamic, dynamic)
    assert not matches_without_compiling(tester, unary("Softplus"), dynamic)


def test_undoing_known_triggers_gets_past_a_failure(engines, tester):
    model = unary("Asin", "float16")
    known = minimise(judge_case(model, engines).diagnosis, model, engines).signature
    assert tester.test(without_triggers(model, [known], tester)) == []
    assert without_triggers(other := unary("Abs", "float16"), [known], tester) is other
