"""Back-off over all workers: which of their failures are queued, and whose hits the others are."""

from collections import Counter

from fuzzer.triage.buckets import BackOff
from fuzzer.triage.results import TriageResults
from fuzzer.triage.signature import Signature


class CampaignBackOff:
    """It lasts for one call of `fuzz`, so the next call looks into each bucket again."""

    def __init__(self) -> None:
        self._back_off = BackOff()
        self._explained: dict[str, Signature] = {}
        self._unexplained: Counter[str] = Counter()  # until a failure of their bucket is triaged

    def apply_to(self, results: TriageResults) -> None:
        """Leave only the suspects that are due, and add the other failures to the hits."""
        self._back_off.failures.update(results.failures)
        results.suspects = [each for each in results.suspects if self._back_off.claim(each.key)]
        self._unexplained.update(results.failures)
        self._unexplained.subtract(each.key for each in results.suspects)  # triage counts these
        self._explained |= results.explained
        for key in (results.failures.keys() | results.explained) & self._explained.keys():
            if (hits := self._unexplained.pop(key, 0)) > 0:
                results.hits[self._explained[key]] += hits
