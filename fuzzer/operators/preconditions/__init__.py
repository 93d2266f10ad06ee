"""What ONNX leaves open, though the checker and ONNX Runtime accept it."""

import numpy as np

from fuzzer.operators.call import Call
from fuzzer.operators.preconditions import choices, forms, values
from fuzzer.operators.preconditions.violation import Violation

__all__ = ["Violation", "violations"]


def violations(call: Call) -> list[Violation]:
    checks = [*forms.CHECKS, *values.CHECKS, *choices.CHECKS]
    with np.errstate(all="ignore"):
        return [violation for check in checks for violation in check(call)]
