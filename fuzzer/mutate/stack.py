"""Make a valid mutant by stacking a few mutations on one node."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

import onnx_ir as ir

from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.graph.arguments import role_of
from fuzzer.graph.case import Case
from fuzzer.graph.leaves import Kind, with_kind
from fuzzer.graph.tensors import is_tensor
from fuzzer.mutate.table import WEIGHTS
from fuzzer.mutate.values import with_more_input_sets

STACK_HEIGHTS = [1, 1, 2, 2, 2, 3, 3, 4]
TRIES_A_MUTATION = 8
MAX_ELEMENTS = 4096


@dataclass(frozen=True)
class Mutant:
    valid: Valid
    mutations: tuple[str, ...]


@dataclass
class Mutation:
    """Mutates the nodes of `operators`, or any node if that is empty."""

    oracle: Oracle
    operators: Collection[str] = ()

    def targets(self, case: Case) -> list[ir.Node]:
        nodes = case.nodes or list(case.graph)
        return [node for node in nodes if not self.operators or node.op_type in self.operators]

    def mutate(self, seed: Valid, rng: Random) -> Mutant | None:
        start = self._with_constant_settings(seed) if rng.random() < 0.9 else Mutant(seed, ())
        mutant, node = start, rng.choice(self.targets(start.valid.case))
        for _ in range(rng.choice(STACK_HEIGHTS)):
            mutant, node = self._mutate_once(mutant, node, rng)
        if mutant is start:
            return None
        several = self.oracle.accept(with_more_input_sets(mutant.valid.case, rng))
        return Mutant(several, mutant.mutations) if several else mutant

    def _mutate_once(self, mutant: Mutant, node: ir.Node, rng: Random) -> tuple[Mutant, ir.Node]:
        case, largest = mutant.valid.case, _largest_output(mutant.valid)
        for mutator in rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=TRIES_A_MUTATION):
            proposal = mutator(case, node, rng)
            if proposal is None or proposal.digest == case.digest:
                continue
            if proposal.elements > max(MAX_ELEMENTS, case.elements):
                continue
            valid = self.oracle.accept(proposal)
            if valid is None or _largest_output(valid) > max(MAX_ELEMENTS, largest):
                continue
            twin = valid.case.twin(node)
            if twin in self.targets(valid.case):
                return Mutant(valid, (*mutant.mutations, mutator.__name__)), twin
        return mutant, node

    def _with_constant_settings(self, seed: Valid) -> Mutant:
        """ONNX's tests pass axes and the like at run time, which TVM mostly declines."""
        case = seed.case
        settings = [value for value in case.graph.inputs if role_of(case, value).is_setting]
        repaired = with_kind(case, settings, Kind.CONSTANT) if settings else None
        valid = self.oracle.accept(repaired)
        if valid and self.targets(valid.case):
            return Mutant(valid, ("constant_settings",))
        return Mutant(seed, ())


def _largest_output(valid: Valid) -> int:
    return max((output.size for output in valid.expected[0] if is_tensor(output)), default=0)
