"""A worker's loops, one for each focus, and whose turn it is."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from fuzzer.campaign.messages import Batch, Seed, WorkerSettings
from fuzzer.campaign.plan import Signal
from fuzzer.campaign.worker.corpus import Corpus
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.campaign.worker.fuzz_loop import FuzzLoop
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.recipe_loop import RecipeLoop
from fuzzer.campaign.worker.recipe_runner import RecipeRunner
from fuzzer.campaign.worker.runner import TestRunner
from fuzzer.recipes.steps import STEPS
from fuzzer.vocabulary import Focus
from storage.records import Feature, KeptMutant

# Of the attempts. One with a recipe costs about three times as much, and a schedule four times.
SHARES = {Focus.IMPORTER: 0.7, Focus.PASSES: 0.21, Focus.SCHEDULES: 0.09}


class Loops:
    def __init__(
        self,
        failure_filter: FailureFilter,
        meter: Meter,
        seeds: Sequence[Seed],
        settings: WorkerSettings,
    ) -> None:
        oracle, operators = failure_filter.tester.oracle, settings.operators
        runner = TestRunner(failure_filter, meter, settings.ablation)
        self._settings, self._reached = settings, runner.reached
        self._corpus = Corpus(seeds, operators, oracle, runner.yields)
        self._importer = FuzzLoop(runner, self._corpus, oracle, operators, settings.ablation)
        recipe_runner = RecipeRunner(failure_filter, meter, runner.reached)
        self._recipes = {
            focus: RecipeLoop(focus, recipe_runner, self._corpus, oracle, settings)
            for focus in (Focus.PASSES, Focus.SCHEDULES)
        }
        self._attempts: Counter[Focus] = Counter()

    def receive(self, broadcast: KeptMutant | Feature | Seed) -> None:
        if isinstance(broadcast, Seed):
            self._corpus.add(broadcast)
        elif isinstance(broadcast, Feature):
            self._reached.learn([broadcast])
        elif broadcast.operator in STEPS:
            self._recipes[STEPS[broadcast.operator].focus].keep(broadcast)
        elif Signal.BRANCHES in self._settings.ablation.signals:
            self._corpus.keep(broadcast)

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test, for the focus that is furthest behind its share."""
        focus = min(self._settings.focus, key=lambda each: self._attempts[each] / SHARES[each])
        self._attempts[focus] += 1
        (self._importer if focus is Focus.IMPORTER else self._recipes[focus]).attempt(rng, batch)
