"""Shrink a failure so that it stays the same failure, with the same verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from fuzzer.execute.compiler import TvmPath
from fuzzer.graph.case import Case
from fuzzer.judge.blame import needs_its_culprit
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import cheapest_tester
from fuzzer.judge.failure import Failure
from fuzzer.judge.limit_rule import beyond_a_limit
from fuzzer.judge.rules import give_hasty_verdict, give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.judge.wrong_imports import origin
from fuzzer.shrink.loop import DEFAULT_BUDGET, shrink
from fuzzer.shrink.size import size
from fuzzer.triage.conditions import Condition
from fuzzer.triage.matching import remainder
from fuzzer.triage.signature import Signature
from fuzzer.triage.undoing import needed_conditions
from fuzzer.vocabulary import Symptom, Verdict

SLOW_PATH_BUDGET = 150
# A step's own work is not cached, and after a crash a new child has to do all of it again.
RECIPE_BUDGET, RECIPE_BUDGETS = 300, {Symptom.CRASH: 80}
TIMEOUT_BUDGET, TIMEOUTS_KEPT = 24, 4  # each that is kept costs the short time limit
MAX_OTHER_FAILURES = 6


@dataclass(frozen=True)
class Minimal:
    diagnosis: Diagnosis
    needed: list[Condition]
    # The failure with fewer nodes, and nothing else changed yet. What was computed on the way to
    # the faulty node is an operand here, so conditions can be read off it and undone.
    core: Diagnosis


@dataclass
class Minimiser:
    """It also collects the other failures that it meets, and those that only the fast path has."""

    tester: Tester
    progress: Callable[[Case], None] = lambda _: None
    other_failures: dict[tuple[str, Symptom, str], Failure] = field(default_factory=dict)
    unconfirmed: list[Diagnosis] = field(default_factory=list)

    def quickly(
        self, diagnosis: Diagnosis, tester: Tester, avoided: Sequence[Signature]
    ) -> Minimal | None:
        """On the fast path, and judged in haste. None unless the result passes every check."""
        if tester.path is not TvmPath.FAST or diagnosis.failure.symptom is Symptom.TIMEOUT:
            return None
        is_hasty = diagnosis.verdict is Verdict.BUG
        core, smallest = self._shrink(self._located(diagnosis), tester, avoided, is_hasty)
        final = self._confirmed(smallest, tester)
        if final is None or final.verdict is not diagnosis.verdict:
            return None
        return Minimal(final, self._needed(final, tester, avoided), core)

    def carefully(self, diagnosis: Diagnosis, avoided: Sequence[Signature]) -> Minimal:
        """For a confirmed failure: the smallest case that is a hit of none of `avoided`."""
        fresh, diagnosis = self.tester.on(TvmPath.FRESH), self._located(diagnosis)
        if diagnosis.failure.symptom is Symptom.TIMEOUT:
            return Minimal(self._hang_or_slow(diagnosis), [], diagnosis)
        # What was shrunk on the fast path counts only if the stock path shows it too.
        for tester in dict.fromkeys([cheapest_tester(diagnosis.failure, self.tester), fresh]):
            core, smallest = self._shrink(diagnosis, tester, avoided, is_hasty=False)
            if (final := self._confirmed(smallest, tester)) and final.verdict is diagnosis.verdict:
                return Minimal(final, self._needed(final, tester, avoided), core)
            if final is None and smallest.failure.path is TvmPath.FAST:
                self.unconfirmed.append(smallest)
        return Minimal(diagnosis, self._needed(diagnosis, fresh, avoided), diagnosis)

    def _confirmed(self, smallest: Diagnosis, tester: Tester) -> Diagnosis | None:
        failure = self._located(smallest).failure
        confirmed = self.tester.on(TvmPath.FRESH).reproduce(failure, failure.case)
        return give_verdict(confirmed, tester) if confirmed else None

    def _hang_or_slow(self, diagnosis: Diagnosis) -> Diagnosis:
        """Shrink under the short limit. A hang outlasts the full one however small its case is."""
        fresh = self.tester.on(TvmPath.FRESH)
        smaller: list[Case] = []

        def still_hangs(case: Case) -> Case | None:
            is_affordable = len(smaller) < TIMEOUTS_KEPT
            if found := is_affordable and fresh.reproduce(diagnosis.failure, case):
                smaller.append(found.case)
                return found.case
            return None

        with fresh.engines.tvm.hurried():
            case = diagnosis.failure.case
            shrink(case, still_hangs, fresh.oracle.values, TIMEOUT_BUDGET, self.progress)
        if not smaller:
            return diagnosis
        if confirmed := fresh.reproduce(diagnosis.failure, smaller[-1]):
            return self._located(give_verdict(confirmed, fresh, repairs_left=0))
        return beyond_a_limit(diagnosis.failure)

    def _located(self, diagnosis: Diagnosis) -> Diagnosis:
        """Shrinking renames kernels and blocks, so it needs their positions, and a report names."""
        case = self.tester.engines.tvm.located(diagnosis.failure.case)
        return replace(diagnosis, failure=replace(diagnosis.failure, case=case))

    def _shrink(
        self, diagnosis: Diagnosis, tester: Tester, avoided: Sequence[Signature], is_hasty: bool
    ) -> tuple[Diagnosis, Diagnosis]:
        core = smallest = diagnosis
        own_origin = origin(diagnosis.failure, tester)

        def still_fails(case: Case) -> Case | None:
            nonlocal core, smallest
            for failure in tester.looking_for(diagnosis.failure).test(case) or []:
                if not failure.is_same_as(diagnosis.failure):
                    self._note(failure)
                    continue
                # Judged at every step, so that a case never slides into undefined behaviour.
                judged = (
                    give_hasty_verdict(failure, tester)
                    if is_hasty
                    else self._judge(failure, diagnosis, tester)
                )
                if (judged.verdict, judged.topic) != (diagnosis.verdict, diagnosis.topic):
                    continue
                if not needs_its_culprit(failure, tester):
                    continue
                if origin(failure, tester) != own_origin:
                    self._note(failure)
                    continue
                if not avoided or remainder(judged, avoided, tester):
                    if core is smallest and _parts(judged) < _parts(core):
                        core = judged
                    smallest = judged
                    return failure.case
            return None

        budget = DEFAULT_BUDGET if tester.path is TvmPath.FAST else SLOW_PATH_BUDGET
        if diagnosis.failure.culprit:
            budget = min(budget, RECIPE_BUDGETS.get(diagnosis.failure.symptom, RECIPE_BUDGET))
        shrink(diagnosis.failure.case, still_fails, tester.oracle.values, budget, self.progress)
        return core, smallest

    def _needed(
        self, diagnosis: Diagnosis, tester: Tester, avoided: Sequence[Signature]
    ) -> list[Condition]:
        def is_another(failure: Failure) -> bool:
            if diagnosis.verdict is Verdict.BUG and not avoided:
                return False
            judged = self._judge(failure, diagnosis, tester)
            is_avoided = bool(avoided) and not remainder(judged, avoided, tester)
            return judged.verdict.rank < diagnosis.verdict.rank or is_avoided

        return needed_conditions(diagnosis.failure, tester, is_another)

    def _judge(self, failure: Failure, shrunk: Diagnosis, tester: Tester) -> Diagnosis:
        """One with a worse verdict than what is being shrunk is a failure of its own."""
        judged = give_verdict(failure, tester, repairs_left=0)
        if judged.verdict.rank < shrunk.verdict.rank:
            self._note(failure)
        return judged

    def _note(self, failure: Failure) -> None:
        if len(self.other_failures) < MAX_OTHER_FAILURES and not failure.is_refusal:
            key = (failure.operator, failure.symptom, failure.identity)
            self.other_failures.setdefault(key, failure)


def _parts(diagnosis: Diagnosis) -> tuple[int, ...]:
    own = size(diagnosis.failure.case)
    return own.actions, own.nodes, own.telling_nodes, own.outputs
