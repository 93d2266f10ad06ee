"""Of the failures that fuzzing meets, count those that are known and queue the rest."""

from collections import Counter, defaultdict

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.worker.audits import AuditChoice
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.failure import Failure
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.triage.known_failures import match_without_compiling, presumed
from fuzzer.triage.matching import match
from fuzzer.triage.signature import Signature
from fuzzer.triage.suspects import set_back, suspect
from fuzzer.vocabulary import Symptom, Verdict
from storage.records import Origin

MATCHED_IN_FULL = 4  # one in so many of the failures that hold a known trigger


class FailureFilter:
    def __init__(self, tester: Tester) -> None:
        self.tester = tester
        self.signatures: list[Signature] = []
        self.excused: Counter[str] = Counter()  # wrong values that were no bug, by operator
        self._presumptions: Counter[Signature] = Counter()
        self._audits: dict[Signature, AuditChoice] = defaultdict(AuditChoice)
        self._suspected: set[str] = set()

    def filter(self, failures: list[Failure], origin: Origin, batch: Batch) -> bool:
        """For the failures of one test. True if any may be a new kind of bug."""
        suspected_before = len(self._suspected)
        hits: dict[Signature, tuple[Failure, Diagnosis | None]] = {}
        for failure in failures:
            if known := self._known_at_no_cost(failure):
                hits[known] = failure, None
                continue
            tester = self.tester.on(failure.path)
            hangs = failure.symptom is Symptom.TIMEOUT  # each part would cost the time limit
            diagnosis = (give_verdict if hangs else diagnose)(failure, tester)
            if failure.symptom is Symptom.WRONG_VALUE and diagnosis.verdict is not Verdict.BUG:
                self.excused[diagnosis.failure.operator] += 1
            outcome = match(diagnosis, self.signatures, tester)
            if isinstance(outcome, Signature):
                hits[outcome] = failure, diagnosis
                continue
            batch.suspects.append(
                set_back(suspect(outcome, origin), outcome.failure, self.signatures)
            )
            if outcome.verdict is Verdict.BUG:
                self._suspected.add(batch.suspects[-1].key)
        for signature, (failure, matched) in hits.items():
            batch.add_hit(signature, failure)
            if matched and (offer := self._audits[signature].note(matched, origin)):
                batch.offer_audit(signature, *offer)
        return len(self._suspected) > suspected_before

    def _known_at_no_cost(self, failure: Failure) -> Signature | None:
        if known := match_without_compiling(failure, self.signatures, self.tester):
            return known
        if known := presumed(failure, self.signatures):
            self._presumptions[known] += 1
            if self._presumptions[known] % MATCHED_IN_FULL != 1:
                return known
        return None
