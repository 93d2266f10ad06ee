"""The conditions that tell one fault of a function from another, without the incidental ones."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fuzzer.graph.arguments import arguments
from fuzzer.graph.case import Case
from fuzzer.operators.schemas import are_twins, is_required
from fuzzer.triage.conditions import Condition, subject

EMPTY, EXTREME = "empty", "extreme values"

# Most telling first. A pattern for the keys, and the word that they share, if they do.
_KINDS = [
    (r"empty", EMPTY),
    (r"(negative|fractional|huge) \w+|tie|channels|optional output|repeated operand|\w+=empty", ""),
    (r"choice", ""),  # an enum or a flag that the model need not set
    (r"values=(NaN|infinity|extreme|large)", EXTREME),
    (r"large", ""),
    (r"values=(zero|negative)", "not positive"),
    (r"open dim|unnamed dim|run-time \w+", "not known until run time"),
    (r"setting", ""),
    (r"rank 0|shapes differ", "shapes"),
    (r"size 1", ""),
    (r"dtype=(u?int\d+|integer)|index type", "integers"),
    (r"dtype=.*|constant operand|Constant node|old opset|names", ""),
]
_NARROW_FLOAT = r"dtype=(bfloat16|float[48].*)"  # each has conversions of its own


class Trigger(NamedTuple):
    words: tuple[str, ...]  # the same for each way to bring the fault out
    conditions: tuple[Condition, ...]
    is_of_settings: bool = False


def trigger_of(case: Case, needed: Sequence[Condition]) -> Trigger:
    """The most telling kind of condition that a failure needs."""
    operators = {each.name: each.node.op_type for each in arguments(case)}

    def kind(key: str) -> str:
        name = subject(key)
        if name not in operators or key.endswith("=empty") or re.fullmatch(r"dtype=.*", key):
            return key
        if is_required(operators[name], name):
            return ""
        return "setting" if key == name else "choice"

    narrow = [each for each in needed if re.fullmatch(_NARROW_FLOAT, each.key)]
    for pattern, word in _KINDS:
        if met := [each for each in needed if re.fullmatch(pattern, kind(each.key))]:
            is_of_settings = pattern in ("choice", "setting")
            own = (first_twin(case, subject(c.key)) if is_of_settings else c.key for c in met)
            words = {*([word] if word else own), *(each.key for each in narrow)}
            return Trigger(tuple(sorted(words)), tuple({*met, *narrow}), is_of_settings)
    return Trigger((), ())


def first_twin(case: Case, name: str) -> str:
    """One name for arguments that the spec describes alike, such as IsInf's two flags."""
    twins = (each.name for each in arguments(case) if are_twins(each.node.op_type, each.name, name))
    return min(twins, default=name)
