"""Test one graph under one recipe, and learn from the result."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from fuzzer.campaign.messages import Batch, NewCoverage, Reached
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.campaign.worker.feedback import Yields
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.runner import STOCK_SHARE
from fuzzer.campaign.worker.seen import Seen
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.oracle import Valid
from fuzzer.execute.outcome import Fault
from fuzzer.graph.case import Case
from fuzzer.graph.packing import stored
from fuzzer.judge.failure import Failure
from fuzzer.recipes.primitives import PRIMITIVES
from fuzzer.recipes.recipe import NO_RECIPE
from fuzzer.recipes.steps import STEPS, Form
from fuzzer.vocabulary import Activity, Stage
from storage.records import Feature, KeptMutant, Origin

RARE = 5
MOST_FOR_RARITY = 4


@dataclass(frozen=True)
class Result:
    has_fired: bool = False
    is_healthy: bool = False  # it has fired, and TVM is right
    cost: float = 1  # in usual tests


class RecipeRunner:
    def __init__(self, failure_filter: FailureFilter, meter: Meter, reached: Reached) -> None:
        self._filter, self._meter, self._reached = failure_filter, meter, reached
        self._tester = failure_filter.tester
        self.yields = Yields()  # of steps, and of schedule primitives
        self._seen = Seen()
        self._fired: Counter[str] = Counter()

    def test(self, valid: Valid, step: str, origin: Origin, rng: Random, batch: Batch) -> Result:
        """A step that leaves the module as it is costs no build, and is no test."""
        with keeping_own_errors(batch, valid.case):
            batch.counts[f"tried {step}"] += 1
            with self._meter.on(Activity.FAST_PATH):
                case = self._completed(valid.case, step, rng)
                if case is None or not self._seen.is_new(case):
                    return Result()
                covered = self._tester.engines.tvm.run_covered(case, only_if_fired=step)
            if not covered.results:
                return Result()
            valid = Valid(case, valid.expected)
            failures = self._tester.compare(valid, covered.results)
            if not failures and rng.random() < STOCK_SHARE / covered.cost:
                with self._meter.on(Activity.STOCK_PATH):
                    failures = self._tester.on(TvmPath.STOCK).failures(valid)
            return self._learn(case, step, failures[:1], covered.cost, origin, batch)
        return Result()

    def _completed(self, case: Case, step: str, rng: Random) -> Case | None:
        if STEPS[step].form is not Form.SCHEDULE:
            return case
        return self._tester.engines.tvm.with_drawn_schedule(case, self._favour, rng)

    def _favour(self, primitive: str) -> float:
        """TVM refuses some nearly always, and those are tried the more often."""
        usual = self._fired.total() / len(PRIMITIVES) + RARE
        rarity = min(max(usual / (self._fired[primitive] + RARE), 1 / 2), MOST_FOR_RARITY)
        return rarity * self.yields.favour(primitive)

    def _learn(
        self,
        case: Case,
        step: str,
        failures: list[Failure],
        cost: float,
        origin: Origin,
        batch: Batch,
    ) -> Result:
        if has_not_begun := any(failure.stage is Stage.IMPORT for failure in failures):
            failures = self._tester.test(case.with_recipe(NO_RECIPE)) or failures
        with self._meter.on(Activity.MATCHING):
            is_suspect = self._filter.filter(failures, origin, batch)
        batch.counts["tests"] += 1
        batch.counts["failures"] += bool(failures)
        if has_not_begun:
            return Result()
        primitives = [call[0] for each in case.recipe for call in each.calls]
        self._fired.update(primitives)
        # An error of the step itself comes before the build, and so costs next to nothing.
        is_cheap = any(isinstance(f.evidence, Fault) and f.evidence.step for f in failures)
        repeated = bool(failures) and not (is_suspect or is_cheap)
        for name in dict.fromkeys([step, *primitives]):
            batch.counts[f"fired {name}"] += 1
            batch.counts[f"tried {name}"] += name != step
            self.yields.note(name, is_suspect, repeated, cost if name == step else 1)
        if not failures:
            self._keep_if_new(case, step, origin, batch)
        return Result(has_fired=True, is_healthy=not failures, cost=cost)

    def _keep_if_new(self, case: Case, step: str, origin: Origin, batch: Batch) -> None:
        """Passes are C++ and have no probes, so coverage is that one fires beside an operator."""
        names = (f"step {step} {operator}" for operator in case.operators)
        if new := self._reached.learn(Feature(name, is_held=True) for name in names):
            mutant = KeptMutant(step, stored(case.with_recipe(NO_RECIPE)), origin)
            batch.coverage.append(NewCoverage.of(new, mutant))
