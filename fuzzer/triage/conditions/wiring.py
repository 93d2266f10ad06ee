"""Conditions on how a graph is put together and compiled."""

import re
from collections.abc import Iterator
from functools import partial

from fuzzer.graph.arguments import (
    leaf_operands,
    operands,
)
from fuzzer.graph.case import Case
from fuzzer.graph.leaves import (
    Kind,
    kind_of,
    usual_kind,
    with_kind,
    with_own_copy,
)
from fuzzer.graph.names import symbols, with_plain_names, without_spelling
from fuzzer.graph.versions import distinct_opsets, with_opset
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.conditions.condition import Condition, once
from fuzzer.vocabulary import Pipeline


def odd_pipeline(case: Case) -> Iterator[Condition]:
    if case.pipeline is not Pipeline.DEFAULT:
        undo = once(case.with_pipeline, Pipeline.DEFAULT)
        yield Condition(f"pipeline={case.pipeline}", f"the {case.pipeline} pipeline", undo)


def old_opset(case: Case) -> Iterator[Condition]:
    newer = [opset for opset in distinct_opsets(case) if opset > case.opset]
    if newer:
        undo = partial(map, partial(with_opset, case), newer[::-1])
        yield Condition("old opset", f"opset {newer[0] - 1} or older", undo, firm=False)


def other_nodes(case: Case) -> Iterator[Condition]:
    if len(case.nodes) > 1:
        for operator in dict.fromkeys(node.op_type for node in case.nodes):
            if operator not in STAND_INS:
                yield Condition(f"node={operator}", operator)


def odd_kinds(case: Case) -> Iterator[Condition]:
    for argument, leaf in leaf_operands(case):
        kind, usual = kind_of(case, leaf), usual_kind(case, leaf)
        if kind is Kind.CONSTANT_NODE:
            undo = once(with_kind, case, [leaf], Kind.CONSTANT)
            yield Condition("Constant node", f"{argument.name} from a Constant node", undo)
        if (kind is Kind.INPUT) != (usual is Kind.INPUT):
            word = "run-time" if kind is Kind.INPUT else "constant"
            key = f"run-time {argument.name}" if kind is Kind.INPUT else "constant operand"
            yield Condition(key, f"{word} {argument.name}", once(with_kind, case, [leaf], usual))


def repeated_operands(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        for argument, value in operands(case, node):
            if value in node.inputs[: argument.position]:
                is_leaf = case.is_leaf(value)
                undo = once(with_own_copy, case, argument, case.data(value)) if is_leaf else tuple
                yield Condition("repeated operand", "a repeated operand", undo)


def odd_names(case: Case) -> Iterator[Condition]:
    if not all(
        re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in [*case.values, *symbols(case)]
    ):
        yield Condition("names", "unusual names", once(with_plain_names, case))


def odd_spellings(case: Case) -> Iterator[Condition]:
    for spelling in sorted(case.spellings):
        key = f"spelling={spelling.name.lower()}"
        yield Condition(key, spelling, once(without_spelling, case, spelling))
