"""Fuzz the importer: pick a case, and walk away from it one mutation at a time."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.corpus import Corpus, Pick
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.runner import TestRunner, Trial
from fuzzer.campaign.worker.seen import Seen
from fuzzer.campaign.worker.sweep import Sweep
from fuzzer.execute.oracle import Oracle
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.mutate.stack import Mutant, Mutation

STEPS_A_WALK = 6  # one that fails counts twice


@dataclass
class _Walk:
    """Each step is a test, and the next builds on it, so a test costs about one mutation."""

    pick: Pick
    at: Mutant
    is_healthy: bool
    steps: int = 0


class FuzzLoop:
    def __init__(
        self,
        runner: TestRunner,
        corpus: Corpus,
        oracle: Oracle,
        operators: Collection[str],
        ablation: Ablation,
    ) -> None:
        self._runner, self._corpus, self._oracle, self._ablation = runner, corpus, oracle, ablation
        self._mutation = Mutation(oracle, operators, corpus.donor, runner.yields.favour)
        self._sweep = Sweep(runner.reached.names)
        self._seen = Seen()
        self._walk: _Walk | None = None

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        walk, self._walk = self._walk, None  # so that a walk which raises is not taken up again
        if walk and walk.steps < STEPS_A_WALK:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._step(walk, rng, batch)
                self._walk = walk
        elif (pick := self._corpus.pick(rng)) and pick.parent.is_tested:
            with keeping_own_errors(batch, pick.valid.case):
                self._walk = self._set_out(pick, rng, batch)
        elif pick:
            self._test_seed(pick, rng, batch)

    def _test_seed(self, pick: Pick, rng: Random, batch: Batch) -> None:
        parent = pick.parent
        parent.is_tested = True
        self._seen.is_new(pick.valid.case)
        failures = self._runner.test(Trial(pick, pick.valid), rng, batch).failures
        parent.origin = replace(parent.origin, seed_passes=not failures)
        if not self._ablation.mutates or any(
            lacks_operator_or_dtype(f.message or "") for f in failures
        ):
            self._corpus.drop(parent)  # no mutant would get further

    def _set_out(self, pick: Pick, rng: Random, batch: Batch) -> _Walk:
        start, origin = self._mutation.start(pick.valid, rng, pick.operator), pick.parent.origin
        swept = self._oracle.accept(self._sweep.step(start.valid.case, pick.operator, rng))
        if swept and self._seen.is_new(swept.case):
            valid = self._mutation.with_more_inputs(swept, rng)
            self._runner.test(Trial(pick, valid, (*start.mutations, "sweep")), rng, batch)
        return _Walk(pick, start, is_healthy=bool(origin.seed_passes or origin.mutations))

    def _step(self, walk: _Walk, rng: Random, batch: Batch) -> None:
        walk.steps += 1
        mutant, pick = self._mutation.step(walk.at, rng), walk.pick
        for name, count in self._mutation.take_counts().items():
            batch.counts[name] += count
        if mutant is None or not self._seen.is_new(mutant.valid.case):
            self._runner.note_nothing_new(pick)
            walk.at = mutant or walk.at
            return
        valid = self._mutation.with_more_inputs(mutant.valid, rng)
        trial = Trial(pick, valid, mutant.mutations, inherited=len(walk.at.mutations))
        is_healthy = self._runner.test(trial, rng, batch).is_healthy
        walk.steps += not is_healthy
        if is_healthy or not walk.is_healthy:  # going on from a failure would mostly repeat it
            walk.at, walk.is_healthy = mutant, is_healthy
