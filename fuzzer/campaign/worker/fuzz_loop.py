"""Fuzz the importer: pick a case, and walk away from it one mutation at a time."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.corpus import Corpus, Pick
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.runner import TestRunner, Trial, seed_feature
from fuzzer.campaign.worker.seen import Seen
from fuzzer.campaign.worker.sweep import Sweep
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.graph.tensors import is_tensor
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.mutate.shape_chains import comes_from_shape
from fuzzer.mutate.stack import MAX_ELEMENTS, Mutant, Mutation
from fuzzer.mutate.traits import traits_of

STEPS_A_WALK = 8  # one that fails counts twice
# Of the steps. In a chain from `Shape`, what matters is which node comes next.
SWEEP_SHARE, SWEEP_SHARE_IN_A_CHAIN = 0.5, 0.15
EDITS_TRIED = 4
NOVEL_SEED_SHARE = 0.8  # of the picks, while a seed has a trait that no test has had
SHARE_PAST_AN_EMPTY_RESULT = 0.3


@dataclass
class _Walk:
    """Each step is a test, and the next builds on it, so a test costs about one mutation."""

    pick: Pick
    at: Mutant
    is_healthy: bool
    steps: int = 0
    ends_at_once: bool = False  # with a test of where it starts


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
        self._sweep = Sweep(runner.reached.names, runner.yields.favour)
        self._seen = Seen()
        self._walk: _Walk | None = None

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        walk, self._walk = self._walk, None  # so that a walk which raises is not taken up again
        if walk and walk.ends_at_once:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._test(Trial(walk.pick, walk.at.valid), walk.at, rng, batch)
        elif walk and walk.steps < STEPS_A_WALK:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._step(walk, rng, batch)
                self._walk = walk
        elif pick := (novel := self._novel_seed(rng)) or self._corpus.pick(rng):
            with keeping_own_errors(batch, pick.valid.case):
                if pick.parent.is_tested or self._test_seed(pick, rng, batch):
                    self._walk = replace(self._set_out(pick, rng), ends_at_once=bool(novel))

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

    def _set_out(self, pick: Pick, rng: Random) -> _Walk:
        start, origin = self._mutation.start(pick.valid, rng, pick.operator), pick.parent.origin
        is_healthy = bool(origin.seed_passes or origin.mutations)
        if not is_healthy:  # nothing behind a known failure would be explored
            undone = self._runner.without_known_triggers(start.valid.case)
            start = self._mutation.accept(undone, "past_a_failure", start, rng) or start
        return _Walk(pick, start, is_healthy)

    def _step(self, walk: _Walk, rng: Random, batch: Batch) -> None:
        walk.steps += 1
        share = SWEEP_SHARE_IN_A_CHAIN if comes_from_shape(walk.at.node) else SWEEP_SHARE
        mutant, trait = self._swept(walk.at, rng) if rng.random() < share else (None, "")
        mutant, pick = mutant or self._mutation.step(walk.at, rng), walk.pick
        for name, count in self._mutation.take_counts().items():
            batch.counts[name] += count
        if mutant is None or not self._seen.is_new(mutant.valid.case):
            self._runner.note_nothing_new(pick)
            walk.at = mutant or walk.at
            return
        trial = Trial(pick, mutant.valid, inherited=len(walk.at.mutations), aim=trait)
        is_healthy, traits = self._test(trial, mutant, rng, batch)
        if trait and not (is_healthy and trait in traits):
            self._sweep.note_miss(mutant.node.op_type, trait)
        walk.steps += not is_healthy
        # Going on from a failure would mostly repeat it.
        if (is_healthy or not walk.is_healthy) and _is_worth_building_on(mutant.valid, rng):
            walk.at, walk.is_healthy = mutant, is_healthy

    def _test(
        self, trial: Trial, mutant: Mutant, rng: Random, batch: Batch
    ) -> tuple[bool, set[str]]:
        """Whether it is healthy, and its traits."""
        valid, node = self._mutation.with_more_inputs(mutant.valid, rng), mutant.node
        traits = traits_of(mutant.valid.case, node)
        trial = replace(trial, valid=valid, mutations=mutant.mutations, node=node, traits=traits)
        if is_healthy := self._runner.test(trial, rng, batch).is_healthy:
            self._sweep.note_pass(node.op_type, traits)
        return is_healthy, traits

    def _swept(self, parent: Mutant, rng: Random) -> tuple[Mutant | None, str]:
        """With the trait that it was meant to have."""
        for edit in self._sweep.edits(parent.valid.case, parent.node, EDITS_TRIED, rng):
            if mutant := self._mutation.accept(edit.make(), "sweep", parent, rng):
                return mutant, edit.trait
            self._sweep.note_miss(parent.node.op_type, edit.trait)
        return None, ""


def _is_worth_building_on(valid: Valid, rng: Random) -> bool:
    """A large tensor makes every later step slow, and an empty result shows no wrong value."""
    if valid.case.elements > MAX_ELEMENTS:
        return False
    is_empty = all(is_tensor(output) and not output.size for output in valid.expected[0])
    return not is_empty or rng.random() < SHARE_PAST_AN_EMPTY_RESULT
