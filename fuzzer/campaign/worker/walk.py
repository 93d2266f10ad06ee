"""A walk away from one case, a mutation at a time.

Each step builds on the last, so one test covers several steps. The mutants in between are only
imported, which shows most errors and wrong types at a tenth of the cost.
"""

from dataclasses import dataclass, field
from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.worker.corpus import Pick
from fuzzer.campaign.worker.runner import Result, TestRunner, Trial
from fuzzer.campaign.worker.seen import Seen
from fuzzer.campaign.worker.sweep import Sweep
from fuzzer.execute.oracle import Valid
from fuzzer.graph.tensors import is_tensor
from fuzzer.mutate.shape_chains import comes_from_shape
from fuzzer.mutate.stack import MAX_ELEMENTS, Mutant, Mutation
from fuzzer.mutate.traits import traits_of

STEPS_A_WALK = 9  # one that fails counts twice
STEPS_A_TEST = 3  # the more there are, the more a failure hides
# Of the steps. In a chain from `Shape`, what matters is which node comes next.
SWEEP_SHARE, SWEEP_SHARE_IN_A_CHAIN = 0.6, 0.15
EDITS_TRIED = 4


@dataclass
class Walk:
    pick: Pick
    at: Mutant
    tested: Mutant  # where it goes back to if a test fails
    is_healthy: bool  # until it is, it looks for a way past the failure that it starts from
    steps_left: int = STEPS_A_WALK
    untested: int = 0  # of the mutants up to `at`
    aims: list[str] = field(default_factory=list)  # the traits that the sweep meant those to have

    @property
    def has_ended(self) -> bool:
        return self.steps_left <= 0 and not self.untested

    def settle_on(self, mutant: Mutant) -> None:
        self.at, self.tested, self.untested, self.aims = mutant, mutant, 0, []


@dataclass
class Walker:
    runner: TestRunner
    mutation: Mutation
    sweep: Sweep
    seen: Seen

    def set_out(self, pick: Pick, rng: Random, goes_nowhere: bool = False) -> Walk:
        """With `goes_nowhere`, the walk only tests its start."""
        start, origin = self.mutation.start(pick.valid, rng, pick.operator), pick.parent.origin
        is_healthy = bool(origin.seed_passes or origin.mutations)
        if not is_healthy:  # nothing behind a known failure would be explored
            undone = self.runner.without_known_triggers(start.valid.case)
            start = self.mutation.accept(undone, "past_a_failure", start, rng) or start
        steps = 0 if goes_nowhere else STEPS_A_WALK
        tests_its_start = goes_nowhere or not is_healthy
        return Walk(pick, start, start, is_healthy, steps, untested=int(tests_its_start))

    def advance(self, walk: Walk, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        if walk.untested and (walk.steps_left <= 0 or not walk.is_healthy):
            result = self._test(walk, walk.at, walk.aims, rng, batch)
            walk.is_healthy = result.is_healthy and _is_worth_building_on(walk.at.valid)
            walk.settle_on(walk.at if walk.is_healthy else walk.tested)
            return
        walk.steps_left -= 1
        mutant, aim = self._next_mutant(walk, rng, batch)
        if mutant is None:
            return
        aims = [*walk.aims] if mutant.node.op_type == walk.at.node.op_type else []
        if aim and walk.is_healthy:
            aims.append(aim)
        goes_on = _is_worth_building_on(mutant.valid)
        if goes_on and self._can_wait(walk, mutant, aim, batch):
            walk.at, walk.untested, walk.aims = mutant, walk.untested + 1, aims
            return
        result = self._test(walk, mutant, aims, rng, batch)
        walk.steps_left -= not result.is_healthy
        if goes_on and result.is_healthy:
            walk.steps_left = walk.steps_left if walk.is_healthy else STEPS_A_WALK
            walk.is_healthy = True
            walk.settle_on(mutant)
        elif goes_on and not result.fails_to_import:  # any untested step may be at fault
            walk.settle_on(walk.tested)

    def _next_mutant(self, walk: Walk, rng: Random, batch: Batch) -> tuple[Mutant | None, str]:
        """One that is new, with the trait that it was meant to have."""
        share = SWEEP_SHARE_IN_A_CHAIN if comes_from_shape(walk.at.node) else SWEEP_SHARE
        is_swept = rng.random() < share or not walk.is_healthy
        mutant, aim = self._swept(walk, rng) if is_swept else (None, "")
        mutant = mutant or self.mutation.step(walk.at, rng)
        for name, count in self.mutation.take_counts().items():
            batch.counts[name] += count
        if mutant and self.seen.is_new(mutant.valid.case):
            return mutant, aim
        self.runner.note_nothing_new(walk.pick)
        return None, ""

    def _swept(self, walk: Walk, rng: Random) -> tuple[Mutant | None, str]:
        case, node = walk.at.valid.case, walk.at.node
        for edit in (
            self.sweep.edits(case, node, EDITS_TRIED, rng, kept=walk.aims)
            if walk.is_healthy
            else self.sweep.cures(case, node, EDITS_TRIED, rng)
        ):
            if mutant := self.mutation.accept(edit.make(), "sweep", walk.at, rng):
                return mutant, edit.trait
            self.sweep.note_miss(node.op_type, edit.trait)
        return None, ""

    def _can_wait(self, walk: Walk, mutant: Mutant, aim: str, batch: Batch) -> bool:
        """For the test of a later step. A trait that has been in a failure is tested at once."""
        is_due = walk.untested + 1 >= STEPS_A_TEST or not walk.is_healthy
        if is_due or self.sweep.is_in_doubt(mutant.node.op_type, aim):
            return False
        return self.runner.passes_the_screen(mutant.valid, batch)

    def _test(
        self, walk: Walk, mutant: Mutant, aims: list[str], rng: Random, batch: Batch
    ) -> Result:
        case, node = mutant.valid.case, mutant.node
        has_odd_values = rng.random() < self.runner.share_of_odd_values(case)
        valid = self.mutation.with_more_inputs(mutant.valid, rng, has_odd_values)
        traits, inherited = traits_of(case, node), len(walk.tested.mutations)
        trial = Trial(walk.pick, valid, mutant.mutations, inherited, node, traits, aims)
        result = self.runner.test(trial, rng, batch)
        if result.is_healthy:
            self.sweep.note_pass(node.op_type, traits)
            for aim in set(aims) - traits:
                self.sweep.note_miss(node.op_type, aim)
        else:
            imported = walk.aims if result.fails_to_import else ()
            self.sweep.note_failure(node.op_type, set(aims).difference(imported))
        return result


def _is_worth_building_on(valid: Valid) -> bool:
    """A large tensor makes every later step slow, and an empty result shows no wrong value."""
    is_empty = all(is_tensor(output) and not output.size for output in valid.expected[0])
    return not is_empty and valid.case.elements <= MAX_ELEMENTS
