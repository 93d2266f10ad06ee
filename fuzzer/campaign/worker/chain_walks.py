"""Walks that grow a chain of index operators over symbolic dims, and test it as it grows.

A chain is grown with numbers for its dims, so that each node can be fitted to the last one's shape.
Its dims are opened for each test. It gets several sizes, and no unusual values: those would show
what an operator does to NaN, which the importer's walks find for less.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from fuzzer.campaign.worker.search import Result, Search, Trial, Walk
from fuzzer.execute.oracle import Valid
from fuzzer.graph.arguments import shape_of
from fuzzer.graph.case import Case
from fuzzer.graph.edits.extents import dims, with_symbolic_dims
from fuzzer.mutate.growth.grower import Grower
from fuzzer.mutate.growth.index_operators import INDEX_OPERATORS
from fuzzer.mutate.growth.site import Habits
from fuzzer.mutate.stack import Mutation, largest_output
from fuzzer.recipes.recipe import Recipe, Step
from fuzzer.vocabulary import Pipeline
from storage.records import Origin

EXTENTS = (1, 2, 3, 4, 4, 6, 8)
RANKS = (1, 2, 2, 2, 3, 3, 4, 4)
MOST_ELEMENTS = 1024  # so that larger sizes still fit
TRIES_A_WALK, MOST_NODES = 6, 5
SCHEDULES_A_CHAIN = 2

_ORIGIN = Origin("chain", seed_passes=True)
_FUSE, _INLINE = Step.of("pipeline", {"name": "zero"}), Step("inline")


class ChainWalks:
    def __init__(self, search: Search, rng: Random) -> None:
        self._search, self._rng, self._oracle = search, rng, search.tester.oracle
        self._mutation = Mutation(self._oracle)

    def walk(self) -> Walk:
        """A node with which the chain fails is taken off again, or all longer ones would fail."""
        rng = self._rng
        shape = rng.choices(EXTENTS, k=rng.choice(RANKS))
        symbolic = rng.choices(shape, k=2)
        chain: Case | None = None
        passing: Valid | None = None
        for _ in range(TRIES_A_WALK):
            link, longer = self._grown(chain, shape)
            valid = self._oracle.accept(longer and _opened(longer, symbolic))
            if not (longer and valid and 0 < largest_output(valid) <= MOST_ELEMENTS):
                continue
            case = valid.case.with_pipeline(rng.choice([Pipeline.DEFAULT, Pipeline.FUSED]))
            valid = self._mutation.with_more_sizes(replace(valid, case=case), rng)
            operator = case.nodes[-1].op_type
            result = yield Trial(valid, _ORIGIN, operator, passing=passing and passing.case)
            self._note([link], result)
            if not result.failures:
                chain, passing = longer, valid
                if len(chain.nodes) >= MOST_NODES:
                    break
        if passing:
            yield from self._scheduled(passing)

    def _grown(self, chain: Case | None, first_shape: Sequence[int]) -> tuple[str, Case | None]:
        """The chain with one more link, and the name under which the link's yield is kept."""
        rng = self._rng
        shape = shape_of(chain, chain.graph.outputs[-1]) or () if chain else first_shape
        fitting = {n: way for n, way in INDEX_OPERATORS.items() if len(shape) in way[0]}
        weights = [self._search.yields.favour(f"chain {name}") for name in fitting]
        [name] = rng.choices(list(fitting), weights)
        grower = Grower(Habits((), EXTENTS, constant_share=0), self._oracle, {name: fitting[name]})
        longer = grower.next_node(chain, rng) if chain else grower.first_node("float", shape, rng)
        return f"chain {name}", longer

    def _scheduled(self, valid: Valid) -> Walk:
        """Only once its blocks are inlined does the simplifier see a chain's indices as a whole."""
        tvm, graph = self._search.tester.engines.tvm, valid.case.with_pipeline(Pipeline.DEFAULT)
        starts = [graph.with_recipe(Recipe.of([_FUSE]))]
        inlined = graph.with_recipe(Recipe.of([_FUSE, _INLINE]))
        result = yield Trial(replace(valid, case=inlined), _ORIGIN, step=_INLINE.name)
        if result.cost and not result.failures:
            starts.append(inlined)
        for start in self._rng.choices(starts, k=SCHEDULES_A_CHAIN):
            if case := tvm.with_drawn_schedule(start, self._search.yields.favour, self._rng):
                result = yield Trial(replace(valid, case=case), _ORIGIN, step="schedule")
                self._note({call[0] for step in case.recipe for call in step.calls}, result)

    def _note(self, choices: Collection[str], result: Result) -> None:
        is_repeat = bool(result.failures) and not result.is_new
        self._search.yields.note(choices, result.is_new, is_repeat)


def _opened(case: Case, extents: Collection[int]) -> Case | None:
    """Each dim of an input that has one of these extents becomes symbolic."""
    result: Case | None = case
    for extent in sorted(set(extents)):
        group = [dim for dim in dims(case) if dim.extent == extent]
        result = result and with_symbolic_dims(result, group, f"n{extent}")
    return result
