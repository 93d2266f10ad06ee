"""Where ONNX Runtime cannot be trusted and the reference does not show it. Keep this list short."""

from collections.abc import Callable
from dataclasses import dataclass

from fuzzer.operators.call import Call


@dataclass(frozen=True)
class Quirk:
    operator: str
    applies: Callable[[Call], bool]
    evidence: str


_QUIRKS = [
    Quirk(
        "RoiAlign",
        lambda call: call.get("mode") == "max",
        "In max mode, ONNX Runtime and the reference take the largest of the four weighted "
        "corners, where the spec interpolates first and then pools.",
    ),
]


def quirk(call: Call) -> Quirk | None:
    return next((q for q in _QUIRKS if q.operator == call.operator and q.applies(call)), None)
