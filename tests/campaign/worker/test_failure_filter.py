from fuzzer.campaign.messages import Batch
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.check import judge_case
from fuzzer.judge.tester import Tester
from fuzzer.triage.job import minimise
from fuzzer.triage.known_failures import presumed
from storage.records import Origin
from tests.support import SCATTER_ADD, case


def test_one_in_four_failures_with_a_known_trigger_is_matched_in_full(planted):
    tester, model = Tester(planted, TvmPath.FAST), case(SCATTER_ADD)
    known = minimise(judge_case(model, planted).diagnosis, model, planted).signature
    failure_filter, batch, matched = FailureFilter(tester), Batch(), []
    failure_filter.signatures.append(known)
    failures = tester.test(model)
    for _ in range(8):
        before = planted.tvm.compiles
        failure_filter.filter(failures, Origin("test"), batch)
        matched.append(planted.tvm.compiles > before)
    assert (matched, batch.hits) == ([True, False, False, False] * 2, {known: 8})
    other = case(SCATTER_ADD.replace('"add"', '"mul"'))
    assert presumed(tester.test(other)[0], [known]) is None
