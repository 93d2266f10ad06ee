"""What TVM's virtual machine returns, as data that can be sent."""

from typing import Any

import numpy as np


def export(result: Any) -> Any:
    """A result is a tensor, a shape, a Python number, or a sequence of those."""
    if hasattr(result, "numpy"):
        return result.numpy()
    if isinstance(result, bool | int | float):
        return result
    if type(result).__name__ in ("Shape", "ShapeTuple"):
        return np.array(list(result), dtype="int64")
    return [export(item) for item in result]
