"""The one way from a failure to its signatures: match, confirm, shrink, read off the conditions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.graph.case import Case
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import cheapest_tester, confirm
from fuzzer.judge.failure import Failure
from fuzzer.judge.large_models import is_large
from fuzzer.judge.tester import Tester
from fuzzer.triage.discovery import Discovery, describe, describe_as_it_is
from fuzzer.triage.matching import match, remainder
from fuzzer.triage.minimiser import Minimal, Minimiser
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Stage, Symptom

MAX_ROUNDS = 3  # each may cost a shrink
MOST_NODES_UNSHRUNK = 8


@dataclass(frozen=True)
class Hit:
    signature: Signature
    diagnosis: Diagnosis


@dataclass
class Triaged:
    """What has become of one failure."""

    causes: list[Hit | Discovery] = field(default_factory=list)  # of the case as it was given
    slid_into: list[Discovery] = field(default_factory=list)  # that only a shrunk case has
    unconfirmed: list[Diagnosis] = field(default_factory=list)
    unfinished: Diagnosis | None = None
    other_failures: list[Failure] = field(default_factory=list)  # met while shrinking

    @property
    def outcomes(self) -> list[Hit | Discovery]:
        """The first speaks for the case. There is one at least, if the failure is confirmed."""
        return [*self.causes, *self.slid_into]

    @property
    def discovered(self) -> list[Signature]:
        return [each.signature for each in self.outcomes if isinstance(each, Discovery)]


@dataclass(frozen=True)
class Triage:
    tester: Tester
    known: Sequence[Signature] = ()
    shrinks_any_verdict: bool = False
    progress: Callable[[Case], None] = lambda _: None

    def run(self, diagnosis: Diagnosis, original: Case) -> Triaged:
        """A case may hold several bugs, so this goes on while something is left of the failure."""
        minimiser = Minimiser(self.tester, self.progress)
        triaged = Triaged(unfinished=diagnosis)
        for _ in range(MAX_ROUNDS):
            if triaged.unfinished:
                triaged.unfinished = self._round(triaged.unfinished, original, minimiser, triaged)
        triaged.unconfirmed += minimiser.unconfirmed
        triaged.other_failures += minimiser.other_failures.values()
        return triaged

    def _round(
        self, diagnosis: Diagnosis, original: Case, minimiser: Minimiser, triaged: Triaged
    ) -> Diagnosis | None:
        """Account for one cause, and return what it leaves unexplained."""
        tester = cheapest_tester(diagnosis.failure, self.tester)
        new = match(diagnosis, self.known, tester)
        if isinstance(new, Signature):
            triaged.causes.append(Hit(new, diagnosis))
            return None
        if repeat := self._of_a_known_cause(new, original, tester):
            triaged.causes.append(repeat)
            return None
        is_shrunk = new.verdict.is_worth_shrinking or self.shrinks_any_verdict
        # The smallest case has to be confirmed anyway, and mostly is, at less cost than this one.
        if minimal := is_shrunk and minimiser.quickly(new, tester, triaged.discovered):
            return self._account_for(minimal, original, triaged, tester)

        if new.failure.path is not TvmPath.FRESH:
            confirmed = confirm(new.failure.case, new.failure.symptom, tester)
            if confirmed is None:
                triaged.unconfirmed.append(new)
            if confirmed is None or Signature.of(confirmed) != Signature.of(new):
                return confirmed
            new = confirmed
        if is_shrunk:
            minimal = minimiser.carefully(new, triaged.discovered)
            return self._account_for(minimal, original, triaged, tester)
        triaged.causes.append(describe(new, [], original, tester, is_shrunk=False))
        return None

    def _of_a_known_cause(self, new: Diagnosis, original: Case, tester: Tester) -> Discovery | None:
        """One more signature of a finding needs neither a shrink nor the stock path."""
        failure, own = new.failure, Signature.of(new)
        causes = {each.cause for each in self.known if each.may_share_a_cause_with(own)}
        if not causes or not _is_placed_as_it_is(failure, tester):
            return None
        found = describe_as_it_is(new, tester)
        is_telling = found.conditions or not failure.symptom.is_wrong_result
        is_repeat = is_telling and found.cause.text in causes
        return replace(found, original=original) if is_repeat else None

    def _account_for(
        self, minimal: Minimal, original: Case, triaged: Triaged, tester: Tester
    ) -> Diagnosis | None:
        found = describe(minimal.diagnosis, minimal.needed, original, tester, is_shrunk=True)
        if found.signature in triaged.discovered:
            return None
        # If the minimal case's cure does not cure the case that it came from, that has another bug.
        can_tell = (
            found.signature.may_swallow_others and found.signature.symptom is not Symptom.TIMEOUT
        )
        left = remainder(minimal.core, [found.signature], tester) if can_tell else None
        if left is minimal.core:
            triaged.slid_into.append(found)
        else:
            triaged.causes.append(found)
        return left


def _is_placed_as_it_is(failure: Failure, tester: Tester) -> bool:
    """A small graph with no recipe, whose failure the fast path shows as the stock path would."""
    is_plain = not failure.culprit and len(failure.case.nodes) <= MOST_NODES_UNSHRUNK
    may_be_only_slow = failure.symptom is Symptom.TIMEOUT and failure.stage is not Stage.IMPORT
    return is_plain and tester.path is TvmPath.FAST and not may_be_only_slow


def minimise(
    diagnosis: Diagnosis,
    original: Case,
    engines: Engines,
    progress: Callable[[Case], None] = lambda _: None,
) -> Discovery:
    """For a report of a confirmed failure, whatever its verdict and whatever is known."""
    if is_large(diagnosis.failure.case) and not diagnosis.verdict.is_worth_shrinking:
        # Rounding all along a model, which no smaller case would show.
        return describe(diagnosis, [], original, Tester(engines, TvmPath.FRESH), is_shrunk=False)
    triage = Triage(Tester(engines, TvmPath.FAST), shrinks_any_verdict=True, progress=progress)
    discovery = triage.run(diagnosis, original).outcomes[0]
    assert isinstance(discovery, Discovery)
    return discovery
