"""Where ONNX Runtime cannot be trusted and the reference does not show it. Keep this list short."""

from collections.abc import Callable
from dataclasses import dataclass

from fuzzer.operators.call import Call
from fuzzer.operators.families import members, named


@dataclass(frozen=True)
class Quirk:
    operators: frozenset[str]
    applies: Callable[[Call], bool]
    evidence: str


_QUIRKS = [
    Quirk(
        named("RoiAlign"),
        lambda call: call.get("mode") == "max",
        "In max mode, ONNX Runtime and the reference take the largest of the four weighted "
        "corners, where the spec interpolates first and then pools.",
    ),
    Quirk(
        members("pool"),
        lambda call: call.pads_to_same and max(call.get("dilations") or [1]) > 1,
        "ONNX Runtime leaves the dilations out of the padding for SAME_UPPER and SAME_LOWER, "
        "where the spec's formula has them.",
    ),
]


def quirk(call: Call) -> Quirk | None:
    return next((q for q in _QUIRKS if call.operator in q.operators and q.applies(call)), None)
