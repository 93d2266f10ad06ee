"""Conditions on how a graph is put together and compiled."""

import re
from collections.abc import Iterator
from functools import partial

from fuzzer.graph.arguments import (
    leaf_operands,
    operands,
)
from fuzzer.graph.case import Case
from fuzzer.graph.edits.leaves import Kind as LeafKind
from fuzzer.graph.edits.leaves import (
    kind_of,
    usual_kind,
    with_kind,
    with_own_copy,
)
from fuzzer.graph.edits.names import symbols, with_plain_names, without_spelling
from fuzzer.graph.edits.versions import distinct_opsets, with_opset
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.condition_kinds import Kind
from fuzzer.triage.conditions.condition import Condition, once
from fuzzer.vocabulary import Pipeline


def odd_pipeline(case: Case) -> Iterator[Condition]:
    if case.pipeline is not Pipeline.DEFAULT:
        undo = once(case.with_pipeline, Pipeline.DEFAULT)
        yield Condition(Kind.PIPELINE, f"the {case.pipeline} pipeline", undo, value=case.pipeline)


def old_opset(case: Case) -> Iterator[Condition]:
    newer = [opset for opset in distinct_opsets(case) if opset > case.opset]
    if newer:
        undo = partial(map, partial(with_opset, case), newer[::-1])
        yield Condition(Kind.OLD_OPSET, f"opset {newer[0] - 1} or older", undo, firm=False)


def other_nodes(case: Case) -> Iterator[Condition]:
    if len(case.nodes) > 1:
        for operator in dict.fromkeys(node.op_type for node in case.nodes):
            if operator not in STAND_INS:
                yield Condition(Kind.OTHER_NODE, operator, subject=operator)


def odd_kinds(case: Case) -> Iterator[Condition]:
    for argument, leaf in leaf_operands(case):
        name, given, usual = argument.name, kind_of(case, leaf), usual_kind(case, leaf)
        if given is LeafKind.CONSTANT_NODE:
            undo = once(with_kind, case, [leaf], LeafKind.CONSTANT)
            yield Condition(Kind.CONSTANT_NODE, f"{name} from a Constant node", undo)
        undo = once(with_kind, case, [leaf], usual)
        if given is LeafKind.INPUT and usual is not LeafKind.INPUT:
            yield Condition(Kind.RUN_TIME_SETTING, f"run-time {name}", undo, subject=name)
        elif given is not LeafKind.INPUT and usual is LeafKind.INPUT:
            yield Condition(Kind.CONSTANT_OPERAND, f"constant {name}", undo)


def repeated_operands(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        for argument, value in operands(case, node):
            if value in node.inputs[: argument.position]:
                is_leaf = case.is_leaf(value)
                undo = once(with_own_copy, case, argument, case.data(value)) if is_leaf else tuple
                yield Condition(Kind.REPEATED_OPERAND, "a repeated operand", undo)


def odd_names(case: Case) -> Iterator[Condition]:
    if not all(
        re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in [*case.values, *symbols(case)]
    ):
        yield Condition(Kind.NAMES, "unusual names", once(with_plain_names, case))


def odd_spellings(case: Case) -> Iterator[Condition]:
    for spelling in sorted(case.spellings):
        undo = once(without_spelling, case, spelling)
        yield Condition(Kind.SPELLING, spelling, undo, value=spelling.name.lower())
