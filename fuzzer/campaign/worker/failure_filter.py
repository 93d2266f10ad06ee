"""A worker's handling of failures: count those that are known, and triage those that are not."""

from collections import Counter
from dataclasses import replace

from fuzzer.campaign.messages import Batch, suspect
from fuzzer.graph.packing import restored
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.failure import Failure
from fuzzer.judge.tester import Tester
from fuzzer.operators.schemas import version_at
from fuzzer.triage.evidence import entry_of
from fuzzer.triage.job import Triage
from fuzzer.triage.known_failures import match_without_compiling, presumed
from fuzzer.triage.matching import match
from fuzzer.triage.signature import Signature
from fuzzer.triage.survey import survey_of
from fuzzer.vocabulary import Symptom, Verdict
from storage.records import Origin, Purpose, Suspect

MATCHED_IN_FULL = 4  # one in so many of the failures that hold a known trigger


class FailureFilter:
    def __init__(self, tester: Tester) -> None:
        self.tester = tester
        self.signatures: list[Signature] = []
        self._presumptions: Counter[Signature] = Counter()
        self._full_matches: Counter[Signature] = Counter()
        self._suspected: set[str] = set()

    def sort(self, failures: list[Failure], origin: Origin, tester: Tester, batch: Batch) -> bool:
        """Count one test's hits and queue the rest. True if any may be a new kind of bug."""
        suspected_before, hits = len(self._suspected), {}
        for failure in failures:
            diagnosis, outcome = self._recognise(failure, tester, may_presume=True)
            if isinstance(outcome, Signature):
                hits[outcome] = diagnosis
                if outcome.verdict is Verdict.BUG:
                    batch.versions.add((outcome, version_at(outcome.operator, failure.case.opset)))
                continue
            batch.suspects.append(suspect(outcome, origin))
            if outcome.verdict is Verdict.BUG:
                self._suspected.add(batch.suspects[-1].key)
        for signature, diagnosis in hits.items():
            batch.hits[signature] += 1
            if diagnosis and signature.may_swallow_others:
                self._full_matches[signature] += 1
                if self._full_matches[signature].bit_count() == 1:
                    batch.audits[signature] = suspect(diagnosis, origin, Purpose.AUDIT)
        return len(self._suspected) > suspected_before

    def triage(self, waiting: Suspect, batch: Batch) -> None:
        job, case = Triage(self.tester), restored(waiting.case)
        if waiting.purpose is Purpose.SURVEY:
            batch.surveys[int(waiting.key)] = survey_of(case, waiting.symptom, self.tester)
            return
        is_audit = waiting.purpose is Purpose.AUDIT
        known = [] if is_audit else self.signatures
        # Its signature may have arrived while it waited, and the fast path can tell that.
        for failure in (self.tester.test(case) or [])[:1] if known else []:
            if isinstance(outcome := self._recognise(failure, self.tester)[1], Signature):
                batch.hits[outcome] += 1
                return
        diagnosis = job.confirm(case, Symptom(waiting.symptom))
        if diagnosis is None:
            batch.counts["unconfirmed"] += 1
        elif isinstance(new := match(diagnosis, known, self.tester), Signature):
            batch.hits[new] += 1
        elif borrowed := job.borrow(new, case, known):
            batch.entries.append(entry_of(borrowed, waiting.origin))
        else:
            batch.counts["shrinks"] += new.verdict.is_worth_shrinking
            for discovery in job.discover(new, case):
                if not (is_audit and discovery.signature in self.signatures):
                    batch.entries.append(entry_of(discovery, waiting.origin))
        origin = replace(waiting.origin, mutations=(*waiting.origin.mutations, "shrinking"))
        for failure in job.met_on_the_way.values():
            other = self._recognise(failure, self.tester)[1]
            if isinstance(other, Diagnosis) and other.verdict.is_worth_shrinking:
                batch.suspects.append(suspect(other, origin))

    def _recognise(
        self, failure: Failure, tester: Tester, may_presume: bool = False
    ) -> tuple[Diagnosis | None, Signature | Diagnosis]:
        if known := match_without_compiling(failure, self.signatures, tester.oracle):
            return None, known
        if may_presume and (known := presumed(failure, self.signatures)):
            self._presumptions[known] += 1
            if self._presumptions[known] % MATCHED_IN_FULL != 1:
                return None, known
        diagnosis = diagnose(failure, tester)
        return diagnosis, match(diagnosis, self.signatures, tester)
