"""From a failure to the part at fault and the verdict on it."""

from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.blame import blame
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.vocabulary import Verdict


def diagnose(failure: Failure, tester: Tester) -> Diagnosis:
    """The worst verdict on any part that fails: an excusable node must not hide a faulty one."""
    diagnoses = []
    for part in blame(failure, tester):
        diagnoses.append(give_verdict(part, tester))
        if diagnoses[-1].verdict is Verdict.BUG:
            break
    return min(diagnoses, key=lambda diagnosis: diagnosis.verdict.rank)


def cheapest_tester(failure: Failure, tester: Tester) -> Tester:
    """The fast path if the failure shows on it too, and otherwise fresh forks of the stock path."""
    fast = tester.on(TvmPath.FAST)
    return fast if fast.reproduce(failure, failure.case) else tester.on(TvmPath.FRESH)


def diagnose_confirmed(failure: Failure, tester: Tester) -> Diagnosis:
    """For a failure of the stock path, a diagnosis that the stock path bears out."""
    fresh = tester.on(TvmPath.FRESH)
    diagnosis = diagnose(failure, cheapest_tester(failure, tester))
    part = diagnosis.failure
    if part.case is failure.case or fresh.reproduce(part, part.case):
        return diagnosis
    return diagnose(failure, fresh)
