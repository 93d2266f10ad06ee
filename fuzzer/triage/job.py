"""The one way from a judged failure to its signature: cures, shrink, conditions, confirm, place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.graph.case import Case
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import cheapest_tester, confirm
from fuzzer.judge.failure import Failure
from fuzzer.judge.large_models import is_large
from fuzzer.judge.limit_rule import beyond_a_limit
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.triage.cures import remainder, try_cures
from fuzzer.triage.discovery import Discovery, describe
from fuzzer.triage.minimiser import Minimal, Minimiser, located
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Symptom

MOST_CAUSES_A_CASE = 3  # each may cost a shrink


@dataclass(frozen=True)
class Hit:
    signature: Signature
    diagnosis: Diagnosis


@dataclass
class Triaged:
    """What has become of one failure."""

    causes: list[Hit | Discovery] = field(default_factory=list)  # of the case as it was given
    slid_into: list[Hit | Discovery] = field(default_factory=list)  # that only a shrunk case has
    unconfirmed: list[Diagnosis] = field(default_factory=list)  # only the fast path has these
    other_failures: list[Failure] = field(default_factory=list)  # met while shrinking

    @property
    def outcomes(self) -> list[Hit | Discovery]:
        """The first speaks for the case. There is one at least, if the failure is confirmed."""
        return [*self.causes, *self.slid_into]


@dataclass(frozen=True)
class Triage:
    tester: Tester
    known: Sequence[Signature] = ()
    shrinks_any_verdict: bool = False
    progress: Callable[[Case], None] = lambda _: None

    def run(self, diagnosis: Diagnosis, original: Case) -> Triaged:
        """A case may hold several bugs, so this goes on while something is left of the failure."""
        triaged, left = Triaged(), [diagnosis]
        for _ in range(MOST_CAUSES_A_CASE):
            if left and (more := self._find_one_cause(left.pop(), original, triaged)):
                left.append(more)
        return triaged

    def _find_one_cause(
        self, diagnosis: Diagnosis, original: Case, triaged: Triaged
    ) -> Diagnosis | None:
        """Return what that cause leaves unexplained."""
        tester = cheapest_tester(diagnosis.failure, self.tester)
        new = try_cures(diagnosis, self.known, tester)
        if isinstance(new, Signature):
            triaged.causes.append(Hit(new, diagnosis))
            return None
        avoided = [each.signature for each in triaged.outcomes]
        minimiser = Minimiser(avoided, self.progress, triaged.other_failures)
        if found := self._minimal(new, original, minimiser, tester):
            return _keep(*found, triaged, tester)

        # The smallest case fails only on the fast path, or only under the short time limit.
        failure, fresh = new.failure, tester.on(TvmPath.FRESH)
        is_confirmed = failure.path is TvmPath.FRESH
        confirmed = new if is_confirmed else confirm(failure.case, failure.symptom, tester)
        if confirmed is None:
            triaged.unconfirmed.append(new)
            return None
        if confirmed.failure.symptom is Symptom.TIMEOUT:
            slow = beyond_a_limit(confirmed.failure)
            triaged.causes.append(describe(slow, [], original, tester, is_shrunk=True))
            return None
        found = self._minimal(confirmed, original, minimiser, fresh)
        return found and _keep(*found, triaged, fresh)

    def _minimal(
        self, diagnosis: Diagnosis, original: Case, minimiser: Minimiser, tester: Tester
    ) -> tuple[Hit | Discovery, Diagnosis] | None:
        """The smallest case's signature, and the core. None if the stock path does not agree."""
        is_shrunk = diagnosis.verdict.is_worth_shrinking or self.shrinks_any_verdict
        hangs, fresh = diagnosis.failure.symptom is Symptom.TIMEOUT, tester.on(TvmPath.FRESH)
        minimal = Minimal(diagnosis, diagnosis)
        if is_shrunk:
            minimal = minimiser.shrink(diagnosis, fresh if hangs else tester)
        smallest = located(minimal.smallest, tester)
        # For a hang, each condition would cost the time limit.
        needed = minimiser.needed(smallest, tester) if is_shrunk and not hangs else []
        if (signature := Signature.of(smallest, needed)) in self.known:
            return Hit(signature, smallest), minimal.core
        if hangs or smallest.failure.path is not TvmPath.FRESH:
            failure = fresh.reproduce(smallest.failure, smallest.failure.case)
            if failure is None:
                return None
            smallest = give_verdict(failure, tester)
            if smallest.verdict is not diagnosis.verdict and not hangs:
                return None
        return describe(smallest, needed, original, tester, is_shrunk), minimal.core


def _keep(
    found: Hit | Discovery, core: Diagnosis, triaged: Triaged, tester: Tester
) -> Diagnosis | None:
    """If the cure of the smallest case does not cure its core, that holds another bug."""
    signature = found.signature
    if any(signature == each.signature for each in triaged.outcomes):
        return None
    has_a_cure = signature.verdict.is_worth_shrinking and signature.symptom is not Symptom.TIMEOUT
    left = remainder(core, [signature], tester) if has_a_cure else None
    (triaged.slid_into if left is core else triaged.causes).append(found)
    return left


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
