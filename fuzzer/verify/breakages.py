"""Failures that a change has brought about: one for each cause, shrunk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fuzzer.execute.compiler import TvmPath
from fuzzer.judge.diagnose import diagnose
from fuzzer.judge.failure import Failure
from fuzzer.judge.tester import Tester
from fuzzer.triage.discovery import Discovery
from fuzzer.triage.job import Triage
from fuzzer.triage.known_failures import match_without_compiling, presumed
from fuzzer.triage.signature import Signature
from fuzzer.verify.comparison import BreakageTester, Comparison
from fuzzer.vocabulary import Effect

MOST_BREAKAGES = 6  # a change that breaks this much is better mended first
MOST_UNCOVERED_SHRUNK = 8


@dataclass(frozen=True)
class Breakage:
    discovery: Discovery
    before: Failure | None  # the error that the base gave, where there is now a wrong result

    @property
    def effect(self) -> Effect:
        return Effect.CHANGED if self.before else Effect.BROKE


class Breakages:
    def __init__(self, comparison: Comparison, announce: Callable[[Breakage], None]) -> None:
        self._comparison, self._announce = comparison, announce
        self._broken: list[Signature] = []
        self._uncovered: list[Signature] = []  # of wrong results that an error used to hide
        self.found: dict[tuple[Effect, str], Breakage] = {}

    @property
    def are_enough(self) -> bool:
        return sum(effect is Effect.BROKE for effect, _ in self.found) >= MOST_BREAKAGES

    def consider(self, failures: Sequence[Failure]) -> bool:
        """For failures of one case on the changed TVM. True if any is a new breakage."""
        comparison, count = self._comparison, len(self.found)
        if not failures or self.are_enough or not comparison.may_affect(failures[0].case):
            return False
        for failure in failures:
            if (before := comparison.on_base(failure)) is None:
                tester = BreakageTester(comparison.changed, failure.path, comparison=comparison)
                self._triage(failure, tester, self._broken)
            elif _has_gone_silent(before, failure) and len(self._uncovered) < MOST_UNCOVERED_SHRUNK:
                self._triage(failure, Tester(comparison.changed, failure.path), self._uncovered)
        return len(self.found) > count

    def _triage(self, failure: Failure, tester: Tester, known: list[Signature]) -> None:
        if match_without_compiling(failure, known, tester) or presumed(failure, known):
            return
        diagnosis = diagnose(failure, tester)
        if not diagnosis.verdict.counts_against_a_change:
            return
        triage = Triage(tester.on(TvmPath.FAST), known, shrinks_any_verdict=True)
        for outcome in triage.run(diagnosis, failure.case).outcomes:
            if isinstance(outcome, Discovery):
                known.append(outcome.signature)
                self._keep_if_new(outcome)

    def _keep_if_new(self, found: Discovery) -> None:
        """The smallest case, in fresh forks of both TVMs, has the last word."""
        failure = found.diagnosis.failure
        before = self._comparison.on_base(failure)
        is_new = before is None or _has_gone_silent(before, failure)
        if (
            is_new
            and found.diagnosis.verdict.counts_against_a_change
            and self._comparison.may_affect(failure.case)
        ):
            breakage = Breakage(found, before)
            if self.found.setdefault((breakage.effect, found.cause.text), breakage) is breakage:
                self._announce(breakage)


def _has_gone_silent(before: Failure, after: Failure) -> bool:
    return before.symptom.is_error and after.symptom.is_wrong_result
