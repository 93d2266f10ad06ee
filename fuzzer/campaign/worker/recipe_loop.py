"""Fuzz passes or schedules: pick a step, find a graph that it changes, and walk on from there."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from fuzzer.campaign.messages import Batch
from fuzzer.campaign.worker.corpus import Corpus
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.recipe_runner import RecipeRunner
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.graph.case import Case
from fuzzer.graph.packing import restored
from fuzzer.mutate.growth.grower import Grower, draw_habits
from fuzzer.mutate.recipes import draw_recipe
from fuzzer.mutate.stack import Mutant, Mutation
from fuzzer.mutate.table import WEIGHTS_UNDER_A_RECIPE, Mutator
from fuzzer.recipes.steps import STEPS, Form
from fuzzer.vocabulary import Focus, Pipeline
from storage.records import KeptMutant, Origin

TESTS_A_WALK = 5
GROWN_SHARE = 0.55
KEPT_SHARE = 0.15  # the rest start from a seed
GROWTH_WEIGHT = 8
SAME_GRAPH_SHARE = 0.7  # of schedules, since a new graph has to be legalised first


@dataclass
class _Walk:
    step: str
    at: Mutant
    origin: Origin
    mutation: Mutation
    tests: int = 0


class RecipeLoop:
    def __init__(
        self,
        focus: Focus,
        runner: RecipeRunner,
        corpus: Corpus,
        oracle: Oracle,
        operators: Collection[str],
        grows: bool,
    ) -> None:
        self._runner, self._corpus, self._oracle = runner, corpus, oracle
        self._operators, self._grows = operators, grows
        self._weights = {name: kind.weight for name, kind in STEPS.items() if kind.focus is focus}
        self._kept: dict[str, list[KeptMutant]] = defaultdict(list)
        self._walk: _Walk | None = None

    def keep(self, mutant: KeptMutant) -> None:
        self._kept[mutant.operator].append(mutant)

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        walk, self._walk = self._walk, None  # so that a walk which raises is not taken up again
        if walk is None or walk.tests >= TESTS_A_WALK:
            walk = self._set_out(rng)
        if walk is not None:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._walk = walk if self._advance(walk, rng, batch) else None

    def _set_out(self, rng: Random) -> _Walk | None:
        favour = self._runner.yields.favour
        weights = [weight * favour(name) for name, weight in self._weights.items()]
        [step] = rng.choices(list(self._weights), weights)
        kind = STEPS[step]
        habits = draw_habits(kind.fires_on.split(), kind.focus is Focus.SCHEDULES, rng)
        grower, table = Grower(habits, self._oracle), dict(WEIGHTS_UNDER_A_RECIPE)
        if not self._operators:
            growth: list[Mutator] = [grower.grow_consumer, grower.grow_producer]
            table |= dict.fromkeys(growth, GROWTH_WEIGHT)
        mutation = Mutation(self._oracle, self._operators, self._corpus.donor, weights=table)
        valid, origin = self._first_graph(step, grower, mutation, rng)
        if valid is None or not mutation.targets(valid.case):
            return None
        return _Walk(step, mutation.start(valid, rng), origin, mutation)

    def _first_graph(
        self, step: str, grower: Grower, mutation: Mutation, rng: Random
    ) -> tuple[Valid | None, Origin]:
        draw = rng.random()
        if draw < KEPT_SHARE and self._kept[step]:
            kept = rng.choice(self._kept[step])
            return self._oracle.accept(restored(kept.case)), kept.origin
        if draw > 1 - GROWN_SHARE and self._grows:
            return grower.from_nothing(rng), Origin("grown", seed_passes=True)
        if (pick := self._corpus.pick_evenly(rng)) is None:
            return None, Origin("")
        seed, origin = mutation.start(pick.valid, rng, pick.operator).valid, pick.parent.origin
        seed = Valid(seed.case.with_input_sets(seed.case.input_sets[0]), seed.expected[:1])
        if self._operators:
            return seed, origin
        return grower.around(seed, rng), replace(origin, mutations=("growth",))

    def _advance(self, walk: _Walk, rng: Random, batch: Batch) -> bool:
        """False if the walk is not worth going on with."""
        is_schedule = STEPS[walk.step].form is Form.SCHEDULE
        mutant = walk.at
        if walk.tests and not (is_schedule and rng.random() < SAME_GRAPH_SHARE):
            node = rng.choice(walk.mutation.targets(mutant.valid.case))
            mutant = walk.mutation.step(replace(mutant, node=node), rng) or mutant
        walk.tests += 1
        origin = replace(walk.origin, mutations=walk.origin.mutations + mutant.mutations)
        case = self._with_recipe(mutant.valid.case, walk.step, rng)
        result = self._runner.test(
            Valid(case, mutant.valid.expected), walk.step, origin, rng, batch
        )
        if result.is_healthy:
            walk.at = mutant
        # A loud fault hides the others of its step, so a graph that starts with one is left.
        return result.is_healthy or walk.tests > 1 or (is_schedule and result.has_fired)

    def _with_recipe(self, case: Case, step: str, rng: Random) -> Case:
        return case.with_pipeline(Pipeline.DEFAULT).with_recipe(draw_recipe(step, case, rng))
