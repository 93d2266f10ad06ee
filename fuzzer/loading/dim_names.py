"""Names of dims that are expressions of other names, such as `past + new`."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

MAX_LENGTH = 200
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
}


def extent_of(name: str, extents: Mapping[str, int], otherwise: int) -> int:
    """A name that is not in `extents`, and is no expression with a size, has `otherwise`."""

    def value(node: ast.expr) -> int:
        match node:
            case ast.Name(id=term):
                return extents.get(term, otherwise)
            case ast.Constant(value=int(number)):
                return number
            case ast.BinOp(left=left, op=sign, right=right):
                return _ARITHMETIC[type(sign)](value(left), value(right))
            case ast.Call(func=ast.Name(id="floor"), args=[inner]):
                return value(inner)
        raise ValueError

    if name not in extents and len(name) <= MAX_LENGTH:
        with suppress(SyntaxError, ValueError, KeyError, ZeroDivisionError):
            if (extent := value(ast.parse(name.strip(), mode="eval").body)) > 0:
                return extent
    return extents.get(name, otherwise)


def terms_of(name: str) -> list[str]:
    """The names in an expression; none for a name that is no expression."""
    is_expression = len(name) <= MAX_LENGTH and re.search(r"[-+*/]", name)
    return re.findall(r"[A-Za-z_]\w*(?![\w(])", name) if is_expression else []
