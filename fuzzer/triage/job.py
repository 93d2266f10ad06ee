"""A triage job: confirm a failure on the stock path, shrink it, and read off its signature."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.outcome import Fault
from fuzzer.graph.case import Case
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import cheapest_tester, diagnose_confirmed
from fuzzer.judge.failure import Failure
from fuzzer.judge.messages import operator_frame, raising_frame
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.shrink.loop import DEFAULT_BUDGET, shrink
from fuzzer.triage.conditions import EXACT_SUBJECTS, Condition, conditions, subject
from fuzzer.triage.matching import match
from fuzzer.triage.signature import Signature, telling_operator
from fuzzer.triage.titles import title
from fuzzer.triage.undoing import needed_conditions, undo
from fuzzer.vocabulary import Symptom

SLOW_PATH_BUDGET = 150
# Each step that keeps a hang costs the whole time limit.
TIMEOUT_BUDGETS = {TvmPath.FAST: 16, TvmPath.FRESH: 4}
MAX_SIDE_FAILURES = 6
CORNERS_OF_SHRINKING = ("size 1", "shapes differ")


@dataclass(frozen=True)
class Discovery:
    """A signature, with the case that shows it on the stock path."""

    signature: Signature
    title: str
    diagnosis: Diagnosis
    conditions: tuple[str, ...]
    original: Case
    is_shrunk: bool
    source: str | None  # the converter or kernel, as file:line
    raised_at: str | None
    compiler_pass: str | None


@dataclass
class Triage:
    """`met_on_the_way` collects the other failures that shrinking stumbles on."""

    tester: Tester
    progress: Callable[[Case], None] = lambda _: None
    met_on_the_way: dict[tuple[str, Symptom, str], Failure] = field(default_factory=dict)

    def confirm(self, case: Case, symptom: Symptom | None = None) -> Diagnosis | None:
        """What the stock path makes of a case in a fresh fork, by preference with this symptom."""
        failures = self.tester.on(TvmPath.FRESH).test(case)
        if symptom is Symptom.TIMEOUT:
            # It may only be slow. Whatever else it shows, a cheaper case will show too.
            failures = [failure for failure in failures or [] if failure.symptom is symptom]
        if not failures:
            return None
        return diagnose_confirmed(
            min(failures, key=lambda f: f.symptom is not symptom), self.tester
        )

    def borrow(
        self, diagnosis: Diagnosis, original: Case, known: Iterable[Signature]
    ) -> Discovery | None:
        """An error known from another operator, and cured by the same undo, needs no shrink."""
        own = Signature.of(diagnosis)
        if not (own.symptom.endswith("error") and own.verdict.is_worth_shrinking):
            return None
        lent = [
            replace(signature, operator=own.operator)
            for signature in known
            if signature.identity == own.identity and signature.conditions
        ]
        signature = match(diagnosis, dict.fromkeys(lent), self.tester, must_cure=True)
        if not isinstance(signature, Signature):
            return None
        needed = [
            c
            for key, c in conditions(diagnosis.failure.case).items()
            if key in signature.conditions or subject(key) in signature.subjects - EXACT_SUBJECTS
        ]
        return self._describe(diagnosis, needed, original, is_shrunk=False)

    def discover(
        self, diagnosis: Diagnosis, original: Case, shrink_anyway: bool = False
    ) -> list[Discovery]:
        """For a confirmed diagnosis: its discovery, and then any that the shrinker slid into."""
        if not (diagnosis.verdict.is_worth_shrinking or shrink_anyway):
            return [self._describe(diagnosis, [], original, is_shrunk=False)]
        smallest, needed = self._minimise(diagnosis, frozenset())
        first = self._describe(smallest, needed, original)
        # A corner that the small case needs, and the large one did not, belongs to another bug.
        failure = diagnosis.failure
        acquired = frozenset(
            condition.key
            for condition in needed
            if condition.key in CORNERS_OF_SHRINKING and failure.symptom.is_wrong_result
            if self._fails_without(failure, frozenset([condition.key]), self.tester)
        )
        if not acquired:
            return [first]
        return [self._describe(*self._minimise(diagnosis, acquired), original), first]

    def _fails_without(self, failure: Failure, keys: frozenset[str], tester: Tester) -> bool:
        undone = undo(failure.case, keys, tester)
        if keys & conditions(undone).keys():
            return False
        return undone is failure.case or tester.reproduce(failure, undone) is not None

    def _minimise(
        self, diagnosis: Diagnosis, needless: frozenset[str]
    ) -> tuple[Diagnosis, list[Condition]]:
        fresh = self.tester.on(TvmPath.FRESH)
        # What was shrunk on the fast path counts only if the stock path shows it too.
        testers = dict.fromkeys([cheapest_tester(diagnosis.failure, self.tester), fresh])
        for tester in testers:
            smallest = self._shrink(diagnosis, tester, needless)
            if confirmed := fresh.reproduce(smallest.failure, smallest.failure.case):
                final = give_verdict(confirmed, tester)
                if final.verdict is diagnosis.verdict:
                    return final, self._needed(final.failure, tester)
        return diagnosis, self._needed(diagnosis.failure, fresh)

    def _shrink(self, diagnosis: Diagnosis, tester: Tester, needless: frozenset[str]) -> Diagnosis:
        smallest = diagnosis

        def still_fails(case: Case) -> Case | None:
            nonlocal smallest
            for failure in tester.test(case) or []:
                if not failure.is_same_as(diagnosis.failure):
                    self._note(failure)
                    continue
                # Judged at every step, so that a case never slides into undefined behaviour.
                judged = give_verdict(failure, tester, repairs_left=0)
                if (judged.verdict, judged.topic) != (diagnosis.verdict, diagnosis.topic):
                    continue
                if not needless or self._fails_without(failure, needless, tester):
                    smallest = judged
                    return failure.case
            return None

        budget = DEFAULT_BUDGET if tester.path is TvmPath.FAST else SLOW_PATH_BUDGET
        if diagnosis.failure.symptom is Symptom.TIMEOUT:
            budget = TIMEOUT_BUDGETS.get(tester.path, 0)
        shrink(diagnosis.failure.case, still_fails, tester.oracle.values, budget, self.progress)
        return smallest

    def _needed(self, failure: Failure, tester: Tester) -> list[Condition]:
        return [] if failure.symptom is Symptom.TIMEOUT else needed_conditions(failure, tester)

    def _note(self, failure: Failure) -> None:
        if len(self.met_on_the_way) < MAX_SIDE_FAILURES:
            key = (failure.operator, failure.symptom, failure.identity)
            self.met_on_the_way.setdefault(key, failure)

    def _describe(
        self,
        diagnosis: Diagnosis,
        needed: Iterable[Condition],
        original: Case,
        is_shrunk: bool = True,
    ) -> Discovery:
        failure, tvm, needed = diagnosis.failure, self.tester.engines.tvm, list(needed)
        frames = failure.evidence.frames if isinstance(failure.evidence, Fault) else ()
        source = operator_frame(frames) or tvm.converter(
            telling_operator(failure), failure.case.opset
        )
        raised_at = raising_frame(frames)
        traced = None
        if failure.stage == "compile" and is_shrunk:
            traced = tvm.run(failure.case, TvmPath.FRESH, trace_passes=True)
        return Discovery(
            signature=Signature.of(diagnosis, needed),
            title=title(diagnosis, needed),
            diagnosis=diagnosis,
            conditions=tuple(condition.text for condition in needed),
            original=original,
            is_shrunk=is_shrunk,
            source=str(source) if source else None,
            raised_at=str(raised_at) if raised_at and raised_at != source else None,
            compiler_pass=(traced.compiler_pass or None) if isinstance(traced, Fault) else None,
        )
