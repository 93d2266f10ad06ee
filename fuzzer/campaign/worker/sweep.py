"""An operator has few enough versions and dtypes to visit each on purpose."""

from collections import Counter
from collections.abc import Callable, Container
from functools import partial
from random import Random

from fuzzer.graph.arguments import dtype_of, operands
from fuzzer.graph.case import Case
from fuzzer.graph.leaves import with_dtype
from fuzzer.graph.versions import with_opset
from fuzzer.mutate.proposals import DTYPES
from fuzzer.operators import schemas

MAX_TRIES = 4  # ONNX Runtime lacks kernels for much that the schemas allow


def features_of(case: Case) -> list[str]:
    versions = [_version(operator, case.opset) for operator in case.operators]
    typed = [(node.op_type, dtype_of(node.inputs[0])) for node in case.nodes if node.inputs]
    return versions + [f"dtype {operator} {dtype}" for operator, dtype in typed]


def _version(operator: str, opset: int) -> str:
    return f"version {operator}-{schemas.version_at(operator, opset)}"


class Sweep:
    def __init__(self, reached: Container[str]) -> None:
        self._reached = reached
        self._tries: Counter[str] = Counter()

    def step(self, case: Case, operator: str, rng: Random) -> Case | None:
        """The case at a version or dtype of the operator that no test has had, if there is one."""
        edits: dict[str, Callable[[], Case | None]] = {
            _version(operator, opset): partial(with_opset, case, opset)
            for opset in schemas.opsets(operator)
        }
        for argument, value in operands(case):
            old = dtype_of(value)
            if argument.node.op_type == operator and argument.position == 0 and old in DTYPES:
                for new in schemas.allowed_dtypes(argument.formal):
                    if new in DTYPES and old is not None:
                        edits[f"dtype {operator} {new}"] = partial(with_dtype, case, old, new)
        left = [f for f in edits if f not in self._reached and self._tries[f] < MAX_TRIES]
        if not left:
            return None
        feature = rng.choice(left)
        self._tries[feature] += 1
        return edits[feature]()
