"""A finding's state on each build of TVM, which follows from its sightings in their order."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from packaging.version import Version

from fuzzer.vocabulary import Status
from storage import builds, marks, sightings
from storage.database import Transaction
from storage.records import Mark, Sighting, SightingOutcome, TvmBuild
from storage.tables import now


class State(StrEnum):
    NOT_AFFECTED = "not affected"
    FAILING = "still failing"
    FAILING_OTHERWISE = "fails otherwise"
    LACKS_THE_STEP = "lacks the step"
    PARTLY_FIXED = "partly fixed"
    FIXED = "fixed"
    REGRESSED = "regressed"

    @property
    def is_affected(self) -> bool:
        return self in (State.FAILING, State.PARTLY_FIXED, State.REGRESSED)


def oldest_first(tvms: Iterable[TvmBuild]) -> list[TvmBuild]:
    """Builds of one version keep the order given, in which the database first saw them."""
    return sorted(tvms, key=lambda tvm: Version(tvm.version))


@dataclass(frozen=True)
class History:
    """How a finding does on each TVM that it has been tried on, oldest first."""

    states: tuple[tuple[TvmBuild, State], ...]

    @staticmethod
    def of(seen: Iterable[Sighting]) -> "History":
        outcomes = {each.tvm: each.outcome for each in seen}
        states: dict[TvmBuild, State] = {}
        for tvm in oldest_first(outcomes):
            states[tvm] = _state(outcomes[tvm], states.values())
        return History(tuple(states.items()))

    @property
    def first_affected(self) -> str | None:
        return next((tvm.version for tvm, state in self.states if state is State.FAILING), None)

    def on(self, tvm: TvmBuild) -> State:
        return next(state for each, state in self.states if each.build == tvm.build)

    def should_pass_on(self, tvm: TvmBuild, known: Iterable[TvmBuild]) -> bool:
        """Whether this TVM has the fix of a fixed finding. `known` holds every build.

        If no replay has shown the fix, it is taken to lie just after the newest TVM that fails.
        """
        order = [each.build for each in oldest_first(known)]
        fails = [order.index(t.build) for t, s in self.states if s.is_affected]
        passes = [
            order.index(t.build) for t, s in self.states if s in (State.FIXED, State.NOT_AFFECTED)
        ]
        last_failure = max(fails, default=-1)
        fix = min((place for place in passes if place > last_failure), default=last_failure + 1)
        return order.index(tvm.build) >= fix

    def status(self, current: Status) -> Status:
        """The newest TVM decides, except for a duplicate or a dismissed finding."""
        if current in (Status.DUPLICATE, Status.DISMISSED):
            return current
        newest = {State.FIXED: Status.FIXED, State.REGRESSED: Status.REGRESSED}
        return newest.get(self.states[-1][1], current)


def _state(outcome: SightingOutcome, earlier: Collection[State]) -> State:
    match outcome:
        case SightingOutcome.PASSES:
            return State.FIXED if State.FAILING in earlier else State.NOT_AFFECTED
        case SightingOutcome.FAILS_OTHERWISE | SightingOutcome.LACKS_THE_STEP:
            return State(outcome)
        case _ if State.FIXED in earlier:
            return State.REGRESSED
        case SightingOutcome.PARTLY_FIXED if State.FAILING in earlier:
            return State.PARTLY_FIXED
        case _:
            return State.FAILING


def mark_regressions(db: Transaction, hit: Collection[int], tvm: TvmBuild) -> list[int]:
    """Mark and return the fixed findings that are hit on a TVM that should have their fix.

    Call it before the hits are stored, which would show this TVM to be one without the fix.
    """
    if not (fixed := marks.originals_with_status(db, hit, Status.FIXED)):
        return []
    known, seen = builds.known(db), sightings.by_finding(db, fixed)
    back = [each for each in fixed if History.of(seen[each]).should_pass_on(tvm, known)]
    mark = Mark(now(), Status.REGRESSED, note=f"hit again on TVM {tvm.version} ({tvm.build})")
    marks.add_to_each(db, dict.fromkeys(back, mark))
    sightings.add_failures(db, back, tvm.build)
    return back
