from fuzzer.campaign.messages import Batch
from fuzzer.campaign.worker.audits import AuditChoice
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.check import judge_case
from fuzzer.judge.diagnose import diagnose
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


def test_the_hit_that_is_least_like_the_earlier_ones_is_offered_for_an_audit(planted):
    tester, choice = Tester(planted, TvmPath.FAST), AuditChoice()
    plain, odd = (
        diagnose(tester.test(case(graph))[0], tester)
        for graph in (SCATTER_ADD, SCATTER_ADD.replace("float", "double"))
    )
    offers = [choice.note(hit, Origin("test")) for hit in (plain, plain, odd, plain, plain)]
    assert [offer and offer[0] is odd for offer in offers] == [False, False, None, True, None]
