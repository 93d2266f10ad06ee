"""Fuzz passes or schedules: pick a step, find a graph that it changes, and walk on from there."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from random import Random

from fuzzer.campaign.messages import Batch, WorkerSettings
from fuzzer.campaign.worker.corpus import Corpus
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.recipe_runner import RecipeRunner
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.graph.packing import restored, stored
from fuzzer.mutate.growth.grower import Grower, draw_habits
from fuzzer.mutate.recipes import draw_recipe, prepared_for
from fuzzer.mutate.stack import Mutant, Mutation
from fuzzer.mutate.table import WEIGHTS_UNDER_A_RECIPE
from fuzzer.recipes.steps import STEPS, Form
from fuzzer.vocabulary import Focus, Pipeline
from storage.records import KeptMutant, Origin

TRIES_A_WALK = 6
GRAPHS_A_STEP = 8  # before a step on which none fires gives up its turn
KEPT_SHARE = 0.3
RECENT_GRAPHS = 24
MUTATIONS_NAMED = 20  # a graph may be walked on from for the whole campaign
GROWTH_WEIGHT = 2
SAME_NODE_SHARE = 0.5
SAME_GRAPH_SHARE = 0.7  # of schedules, since a new graph has to be legalised first


@dataclass
class _Walk:
    step: str
    at: Mutant
    origin: Origin
    mutation: Mutation
    tries: int = 0


class RecipeLoop:
    def __init__(
        self,
        focus: Focus,
        runner: RecipeRunner,
        corpus: Corpus,
        oracle: Oracle,
        settings: WorkerSettings,
    ) -> None:
        self._runner, self._corpus, self._oracle = runner, corpus, oracle
        self._operators, self._grows = settings.operators, settings.grows
        self._weights = {
            name: kind.weight
            for name, kind in STEPS.items()
            if kind.focus is focus and name in (settings.steps or STEPS)
        }
        self._kept: dict[str, list[KeptMutant]] = defaultdict(list)
        self._recent: dict[str, deque[KeptMutant]] = defaultdict(
            lambda: deque(maxlen=RECENT_GRAPHS)
        )
        self._step, self._graphs_left = "", 0
        self._walk: _Walk | None = None

    def keep(self, mutant: KeptMutant) -> None:
        self._kept[mutant.operator].append(mutant)

    def attempt(self, rng: Random, batch: Batch) -> None:
        """Make at most one test."""
        walk, self._walk = self._walk, None  # so that a walk which raises is not taken up again
        if walk is None or walk.tries >= TRIES_A_WALK:
            walk = self._set_out(rng)
        if walk is not None:
            with keeping_own_errors(batch, walk.at.valid.case):
                self._walk = walk if self._advance(walk, rng, batch) else None

    def _set_out(self, rng: Random) -> _Walk | None:
        if not self._graphs_left:
            favour = self._runner.yields.favour
            weights = [weight * favour(name) for name, weight in self._weights.items()]
            [self._step], self._graphs_left = rng.choices([*self._weights], weights), GRAPHS_A_STEP
        self._graphs_left -= 1
        kind = STEPS[self._step]
        habits = draw_habits(kind.fires_on.split(), kind.focus is Focus.SCHEDULES, rng)
        grower, table = Grower(habits, self._oracle), dict(WEIGHTS_UNDER_A_RECIPE)
        if not self._operators:
            table |= {grow: GROWTH_WEIGHT * weight for grow, weight in grower.mutators.items()}
        mutation = Mutation(self._oracle, self._operators, self._corpus.donor, weights=table)
        valid, origin, operator = self._first_graph(grower, mutation, rng)
        if valid is None or not mutation.targets(valid.case):
            return None
        valid = self._oracle.accept(prepared_for(self._step, valid.case, rng)) or valid
        return _Walk(self._step, mutation.start(valid, rng, operator), origin, mutation)

    def _first_graph(
        self, grower: Grower, mutation: Mutation, rng: Random
    ) -> tuple[Valid | None, Origin, str | None]:
        """With its origin, and the operator to mutate first."""
        earlier = rng.choice([self._kept[self._step], self._recent[self._step]])
        if earlier and rng.random() < KEPT_SHARE:
            kept = rng.choice(earlier)
            valid = self._oracle.accept(restored(kept.case))
            mutant = (
                valid
                and mutation.targets(valid.case)
                and mutation.step(mutation.start(valid, rng), rng)
            )
            if mutant:
                return mutant.valid, _after(kept.origin, mutant), None
        if self._grows and rng.random() > STEPS[self._step].seed_share:
            return grower.from_nothing(rng), Origin("grown", seed_passes=True), None
        if (pick := self._corpus.pick_evenly(rng)) is None:
            return None, Origin(""), None
        seed, origin = mutation.start(pick.valid, rng, pick.operator).valid, pick.parent.origin
        seed = Valid(seed.case.with_input_sets(seed.case.input_sets[0]), seed.expected[:1])
        if self._operators:
            return seed, origin, pick.operator
        return grower.around(seed, rng), replace(origin, mutations=("growth",)), pick.operator

    def _advance(self, walk: _Walk, rng: Random, batch: Batch) -> bool:
        """False if the walk is not worth going on with."""
        is_schedule, mutant = STEPS[walk.step].form is Form.SCHEDULE, walk.at
        if walk.tries and not (is_schedule and rng.random() < SAME_GRAPH_SHARE):
            if rng.random() > SAME_NODE_SHARE:
                mutant = replace(mutant, node=rng.choice(walk.mutation.targets(mutant.valid.case)))
            mutant = walk.mutation.step(mutant, rng) or mutant
        walk.tries += 1
        graph, origin = (
            mutant.valid.case.with_pipeline(Pipeline.DEFAULT),
            _after(walk.origin, mutant),
        )
        valid = Valid(graph.with_recipe(draw_recipe(walk.step, graph, rng)), mutant.valid.expected)
        result = self._runner.test(valid, walk.step, origin, rng, batch)
        if result.has_fired:
            self._graphs_left = 0
        if result.is_healthy:
            walk.at = mutant
            self._recent[walk.step].append(KeptMutant(walk.step, stored(graph), origin))
        walk.tries += int(result.cost) - 1
        # Mutation may get a graph past a loud fault of its step, and to a silent one behind it.
        return result.has_fired or walk.tries > 1


def _after(origin: Origin, mutant: Mutant) -> Origin:
    return replace(origin, mutations=(origin.mutations + mutant.mutations)[-MUTATIONS_NAMED:])
