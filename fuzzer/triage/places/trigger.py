"""The conditions that tell one fault of a function from another, without the incidental ones."""

from collections.abc import Sequence
from typing import NamedTuple

from fuzzer.graph.arguments import arguments
from fuzzer.graph.case import Case
from fuzzer.operators.schemas import are_twins
from fuzzer.triage.conditions import About, Condition, Group

EMPTY, EXTREME = "empty", "extreme values"

# The conditions of these groups are ways to bring out one fault, so a key has one word for them.
_SHARED_WORDS = {
    Group.EMPTY: EMPTY,
    Group.EXTREME_VALUES: EXTREME,
    Group.NOT_POSITIVE: "not positive",
    Group.RUN_TIME: "not known until run time",
    Group.SHAPES: "shapes",
    Group.INTEGERS: "integers",
}
_OF_SETTINGS = (Group.CHOICE, Group.SETTING)
_NARROW_FLOATS = ("bfloat16", "float8", "float4")  # each has conversions of its own


class Trigger(NamedTuple):
    words: tuple[str, ...]  # the same for each way to bring the fault out
    conditions: tuple[Condition, ...]
    is_of_settings: bool = False


def trigger_of(case: Case, needed: Sequence[Condition]) -> Trigger:
    """The most telling group of conditions that a failure needs."""
    group = min((each.kind.group for each in needed if each.kind.group), default=None)
    if group is None:
        return Trigger((), ())
    met = [each for each in needed if each.kind.group is group]
    narrow = [each for each in needed if _is_narrow_float(each)]
    if group in _SHARED_WORDS:
        words = {_SHARED_WORDS[group]}
    elif group in _OF_SETTINGS:
        words = {first_twin(case, each.subject) for each in met}
    else:
        words = {each.key for each in met}
    words.update(each.key for each in narrow)
    return Trigger(tuple(sorted(words)), tuple({*met, *narrow}), group in _OF_SETTINGS)


def _is_narrow_float(condition: Condition) -> bool:
    return condition.kind.about is About.DTYPE and condition.value.startswith(_NARROW_FLOATS)


def first_twin(case: Case, name: str) -> str:
    """One name for arguments that the spec describes alike, such as IsInf's two flags."""
    twins = (each.name for each in arguments(case) if are_twins(each.node.op_type, each.name, name))
    return min(twins, default=name)
