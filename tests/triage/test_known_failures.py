from fuzzer.campaign.messages import Batch
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.execute.compiler import TvmPath
from fuzzer.findings.recording import minimise
from fuzzer.judge.check import judge_case
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.tester import Tester
from fuzzer.triage.known_failures import match_without_compiling, presumed
from fuzzer.triage.signature import Signature
from storage.records import Origin
from tests.support import SCATTER_ADD, case, unary


def matches_without_compiling(tester, model, known_from):
    [first, *_] = tester.test(known_from)
    known = Signature.of(diagnose(first, tester))
    [failure, *_] = tester.test(model)
    compiles = tester.engines.tvm.compiles
    seen = match_without_compiling(failure, [known], tester.oracle)
    assert tester.engines.tvm.compiles == compiles
    return seen == known


def test_an_error_from_a_known_line_is_a_hit_only_with_the_same_operator(tester):
    chain = case("(float[2] x) => (float[2] y) { n = Neg(x) y = Celu(n) }")
    assert matches_without_compiling(tester, chain, unary("Celu"))
    determinant = case("(float[2,2] x) => (float y) { y = Det(x) }")
    assert not matches_without_compiling(tester, determinant, unary("Celu"))


def test_known_undefined_values_in_a_chain_are_a_hit_and_a_single_node_is_heard(tester):
    nan = [float("nan"), 1]
    chain = case("(float[2] x) => (float[2] y) { n = Neg(x) y = Relu(n) }", x=nan)
    assert matches_without_compiling(tester, chain, unary("Relu", x=nan))
    assert not matches_without_compiling(tester, unary("Relu", x=nan), unary("Relu", x=nan))


def test_one_in_four_failures_with_a_known_trigger_is_heard_in_full(planted):
    tester, model = Tester(planted, TvmPath.FAST), case(SCATTER_ADD)
    known = minimise(judge_case(model, planted).diagnosis, model, planted).signature
    failure_filter, batch, heard = FailureFilter(tester), Batch(), []
    failure_filter.signatures.append(known)
    failures = tester.test(model)
    for _ in range(8):
        before = planted.tvm.compiles
        failure_filter.sort(failures, Origin("test"), tester, batch)
        heard.append(planted.tvm.compiles > before)
    assert (heard, batch.hits) == ([True, False, False, False] * 2, {known: 8})
    other = case(SCATTER_ADD.replace('"add"', '"mul"'))
    assert presumed(tester.test(other)[0], [known]) is None
