"""One node with the values that reach it, as preconditions and quirks see it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzer.operators.dtypes import Array
from fuzzer.operators.roles import Role


@dataclass(frozen=True)
class Operand:
    position: int
    name: str
    role: Role
    data: Array


@dataclass(frozen=True)
class Call:
    """One node with the values that reach it."""

    operator: str
    opset: int
    operands: tuple[Operand, ...]
    attributes: Mapping[str, Any]

    def __getitem__(self, position: int) -> Array:
        return self.at(position).data

    def at(self, position: int) -> Operand:
        return next(operand for operand in self.operands if operand.position == position)

    def get(self, name: str) -> Any:
        """An argument by name, whether this version has it as an operand or an attribute."""
        named = (operand.data for operand in self.operands if operand.name == name)
        return next(named, self.attributes.get(name))

    @property
    def pads_to_same(self) -> bool:
        return self.get("auto_pad") in ("SAME_UPPER", "SAME_LOWER")

    def numbers(self, kind: Callable[[np.dtype], bool]) -> list[Operand]:
        return [o for o in self.operands if kind(o.data.dtype)]
