"""Fuzz the importer: pick a case, test it if it is a new seed, and walk away from it."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.corpus import Corpus, Pick
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.runner import TestRunner, Trial, seed_feature
from fuzzer.campaign.worker.seen import Seen
from fuzzer.campaign.worker.sweep import Sweep
from fuzzer.campaign.worker.walk import Walk, Walker
from fuzzer.execute.oracle import Oracle
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.mutate.stack import Mutation

NOVEL_SEED_SHARE = 0.8  # of the picks, while a seed has a trait that no test has had
MOVING_ON = 0.25  # to a node that was added: the time is meant for the operator that was picked


class FuzzLoop:
    def __init__(
        self,
        runner: TestRunner,
        corpus: Corpus,
        oracle: Oracle,
        operators: Collection[str],
        ablation: Ablation,
    ) -> None:
        self._runner, self._corpus, self._ablation = runner, corpus, ablation
        favour = runner.yields.favour
        mutation = Mutation(oracle, operators, corpus.donor, favour, moving_on=MOVING_ON)
        self._sweep, self._seen = Sweep(runner.reached.names, favour), Seen()
        self._walker = Walker(runner, mutation, self._sweep, self._seen)
        self._walk: Walk | None = None

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        walk, self._walk = self._walk, None  # so that a walk which raises is not taken up again
        if walk and not walk.has_ended:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._walker.advance(walk, rng, batch)
                self._walk = walk
        elif pick := (novel := self._novel_seed(rng)) or self._corpus.pick(rng):
            with keeping_own_errors(batch, pick.valid.case):
                if pick.parent.is_tested or self._test_seed(pick, rng, batch):
                    self._walk = self._walker.set_out(pick, rng, goes_nowhere=bool(novel))

    def _novel_seed(self, rng: Random) -> Pick | None:
        """A seed was written to show a feature, so it finds more than a mutant, and costs less."""
        is_due = rng.random() < NOVEL_SEED_SHARE
        return self._corpus.pick_untested(rng, self._sweep.has_untried_trait) if is_due else None

    def _test_seed(self, pick: Pick, rng: Random, batch: Batch) -> bool:
        """Unless another worker has seen it pass. False if it is not worth mutating."""
        parent, case = pick.parent, pick.valid.case
        parent.is_tested = True
        self._seen.is_new(case)
        is_known = seed_feature(case) in self._runner.reached.names and self._ablation.mutates
        failures = (
            [] if is_known else self._runner.test(Trial(pick, pick.valid), rng, batch).failures
        )
        parent.origin = replace(parent.origin, seed_passes=not failures)
        is_lacking = any(lacks_operator_or_dtype(failure.message or "") for failure in failures)
        if is_lacking or not self._ablation.mutates:
            self._corpus.drop(parent)
            return False
        return True
