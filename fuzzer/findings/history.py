"""A finding's history, told from its replays on several TVMs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from packaging.version import Version

from fuzzer.vocabulary import Status
from storage.records import Replay, TvmBuild


class State(StrEnum):
    NOT_AFFECTED = "not affected"
    FAILING = "still failing"
    FAILING_OTHERWISE = "fails otherwise"  # another fault hides whether this one is there
    LACKS_THE_STEP = "lacks the step"  # that is at fault, which says nothing of a fix
    PARTLY_FIXED = "partly fixed"  # its own case passes, and a variant or a neighbour does not
    FIXED = "fixed"
    REGRESSED = "regressed"

    @property
    def is_affected(self) -> bool:
        return self in (State.FAILING, State.PARTLY_FIXED, State.REGRESSED)


@dataclass(frozen=True)
class History:
    """How a finding does on each TVM that it has been tried on, oldest first."""

    states: tuple[tuple[TvmBuild, State], ...]

    @staticmethod
    def of(replays: list[Replay]) -> "History":
        """Builds of one version go by when they were first seen, which is the order given."""
        states: list[tuple[TvmBuild, State]] = []
        for replay in sorted(replays, key=lambda replay: Version(replay.tvm.version)):
            so_far = {state for _, state in states}
            if replay.symptom is None:
                state = State.FIXED if State.FAILING in so_far else State.NOT_AFFECTED
            elif replay.symptom == State.LACKS_THE_STEP:
                state = State.LACKS_THE_STEP
            elif replay.symptom == State.PARTLY_FIXED and State.FIXED not in so_far:
                state = State.PARTLY_FIXED if State.FAILING in so_far else State.FAILING
            elif replay.is_same_failure:
                state = State.REGRESSED if State.FIXED in so_far else State.FAILING
            else:
                state = State.FAILING_OTHERWISE
            states.append((replay.tvm, state))
        return History(tuple(states))

    @property
    def first_affected(self) -> str | None:
        return next((tvm.version for tvm, state in self.states if state is State.FAILING), None)

    def on(self, tvm: TvmBuild) -> State:
        return next(state for each, state in self.states if each.build == tvm.build)

    def should_pass_on(self, tvm: TvmBuild, known: Sequence[TvmBuild]) -> bool:
        """For a fixed finding. `known` holds every build, in the order of their first sight.

        If no replay has shown the fix, it is taken to lie just after the newest TVM that fails.
        """
        order = [each.build for each in sorted(known, key=lambda each: Version(each.version))]
        fails = [order.index(t.build) for t, s in self.states if s.is_affected]
        passes = [
            order.index(t.build) for t, s in self.states if s in (State.FIXED, State.NOT_AFFECTED)
        ]
        last_failure = max(fails, default=-1)
        fix = min((place for place in passes if place > last_failure), default=last_failure + 1)
        return order.index(tvm.build) >= fix

    def status(self, current: Status) -> Status:
        """The newest TVM decides, except on a finding that has been set aside."""
        newest = {State.FIXED: Status.FIXED, State.REGRESSED: Status.REGRESSED}
        is_set_aside = current in (Status.DUPLICATE, Status.DISMISSED)
        return current if is_set_aside else newest.get(self.states[-1][1], current)
