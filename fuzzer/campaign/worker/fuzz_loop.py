"""Fuzz the importer: pick a case, and walk away from it one mutation at a time."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.plan import Ablation
from fuzzer.campaign.worker.corpus import Corpus, Pick
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.runner import Result, TestRunner, Trial, seed_feature
from fuzzer.campaign.worker.seen import Seen
from fuzzer.campaign.worker.sweep import Sweep
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.graph.tensors import is_tensor
from fuzzer.judge.messages import lacks_operator_or_dtype
from fuzzer.mutate.shape_chains import comes_from_shape
from fuzzer.mutate.stack import MAX_ELEMENTS, Mutant, Mutation
from fuzzer.mutate.traits import traits_of

STEPS_A_WALK = 9  # one that fails counts twice
STEPS_A_TEST = 3  # the more there are, the more a failure hides
# Of the steps. In a chain from `Shape`, what matters is which node comes next.
SWEEP_SHARE, SWEEP_SHARE_IN_A_CHAIN = 0.6, 0.15
EDITS_TRIED = 4
NOVEL_SEED_SHARE = 0.8  # of the picks, while a seed has a trait that no test has had
MOVING_ON = 0.25  # to a node that was added: the time is meant for the operator that was picked


@dataclass
class _Walk:
    """Each step builds on the last, so one test covers several. The others are only imported."""

    pick: Pick
    at: Mutant
    tested: Mutant  # where it goes back to if a test fails
    is_healthy: bool  # until then, it looks for a way past the failure that it starts from
    steps: int = 0
    untested: list[str] = field(default_factory=list)  # for each step since, its aim or ""

    @property
    def aims(self) -> list[str]:
        return list(filter(None, self.untested))

    def settle_on(self, mutant: Mutant) -> None:
        self.at, self.tested, self.untested = mutant, mutant, []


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
        self._mutation = Mutation(
            oracle, operators, corpus.donor, runner.yields.favour, moving_on=MOVING_ON
        )
        self._sweep = Sweep(runner.reached.names, runner.yields.favour)
        self._seen = Seen()
        self._walk: _Walk | None = None

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        walk, self._walk = self._walk, None  # so that a walk which raises is not taken up again
        if walk and walk.steps < STEPS_A_WALK:
            with keeping_own_errors(batch, walk.at.valid.case):
                (self._step if walk.is_healthy else self._try_a_cure)(walk, rng, batch)
                self._walk = walk
        elif walk and walk.untested:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._test(walk, walk.at, walk.aims, rng, batch)
        elif pick := (novel := self._novel_seed(rng)) or self._corpus.pick(rng):
            with keeping_own_errors(batch, pick.valid.case):
                if pick.parent.is_tested or self._test_seed(pick, rng, batch):
                    self._walk = self._set_out(pick, rng)
                    if novel:  # its traits are wanted, and no mutant of it
                        self._walk.steps, self._walk.untested = STEPS_A_WALK, [""]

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
        return _Walk(pick, start, start, is_healthy, untested=[] if is_healthy else [""])

    def _try_a_cure(self, walk: _Walk, rng: Random, batch: Batch) -> None:
        """First the start itself, which may have been cured already."""
        mutant = walk.at if walk.untested else self._changed(walk, rng, batch)[0]
        walk.steps, walk.untested = walk.steps + 2 * (not walk.untested), []
        is_cured = mutant and self._test(walk, mutant, [], rng, batch).is_healthy
        if mutant and is_cured and _is_worth_building_on(mutant.valid):
            walk.settle_on(mutant)
            walk.is_healthy, walk.steps = True, 0

    def _step(self, walk: _Walk, rng: Random, batch: Batch) -> None:
        walk.steps += 1
        mutant, aim = self._changed(walk, rng, batch)
        if mutant is None:
            return
        goes_on = _is_worth_building_on(mutant.valid)
        if goes_on and self._can_wait(walk, mutant, aim, batch):
            walk.at, walk.untested = mutant, [*walk.untested, aim]
            return
        result = self._test(walk, mutant, [*walk.aims, *filter(None, [aim])], rng, batch)
        walk.steps += not result.is_healthy
        if goes_on and result.is_healthy:
            walk.settle_on(mutant)
        elif goes_on and not result.fails_to_import:  # any untested step may be at fault
            walk.settle_on(walk.tested)

    def _changed(self, walk: _Walk, rng: Random, batch: Batch) -> tuple[Mutant | None, str]:
        """A mutant that is new, with the trait that it was meant to have."""
        share = SWEEP_SHARE_IN_A_CHAIN if comes_from_shape(walk.at.node) else SWEEP_SHARE
        is_swept = rng.random() < share or not walk.is_healthy
        mutant, aim = self._swept(walk, rng) if is_swept else (None, "")
        mutant = mutant or self._mutation.step(walk.at, rng)
        for name, count in self._mutation.take_counts().items():
            batch.counts[name] += count
        if mutant and self._seen.is_new(mutant.valid.case):
            return mutant, aim
        self._runner.note_nothing_new(walk.pick)
        return None, ""

    def _can_wait(self, walk: _Walk, mutant: Mutant, aim: str, batch: Batch) -> bool:
        """For the test of a later step. A trait that has been in a failure is tested at once."""
        is_due = len(walk.untested) + 1 >= STEPS_A_TEST
        if is_due or self._sweep.is_in_doubt(mutant.node.op_type, aim):
            return False
        return self._runner.passes_the_screen(mutant.valid, batch)

    def _test(
        self, walk: _Walk, mutant: Mutant, aims: list[str], rng: Random, batch: Batch
    ) -> Result:
        case, node = mutant.valid.case, mutant.node
        has_odd_values = rng.random() < self._runner.share_of_odd_values(case)
        valid = self._mutation.with_more_inputs(mutant.valid, rng, has_odd_values)
        traits, inherited = traits_of(case, node), len(walk.tested.mutations)
        trial = Trial(walk.pick, valid, mutant.mutations, inherited, node, traits, aims)
        result = self._runner.test(trial, rng, batch)
        if result.is_healthy:
            self._sweep.note_pass(node.op_type, traits)
            for aim in set(aims) - traits:
                self._sweep.note_miss(node.op_type, aim)
        else:
            imported = walk.aims if result.fails_to_import else ()
            self._sweep.note_failure(node.op_type, set(aims).difference(imported))
        return result

    def _swept(self, walk: _Walk, rng: Random) -> tuple[Mutant | None, str]:
        parent, case = walk.at, walk.at.valid.case
        for edit in (
            self._sweep.edits(case, parent.node, EDITS_TRIED, rng, kept=walk.aims)
            if walk.is_healthy
            else self._sweep.cures(case, parent.node, EDITS_TRIED, rng)
        ):
            if mutant := self._mutation.accept(edit.make(), "sweep", parent, rng):
                return mutant, edit.trait
            self._sweep.note_miss(parent.node.op_type, edit.trait)
        return None, ""


def _is_worth_building_on(valid: Valid) -> bool:
    """A large tensor makes every later step slow, and an empty result shows no wrong value."""
    is_empty = all(is_tensor(output) and not output.size for output in valid.expected[0])
    return not is_empty and valid.case.elements <= MAX_ELEMENTS
