"""The small mistakes that a programmer could make on a line of Python."""

import ast
import copy
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_OTHER_OPERATOR: dict[type, Any] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.GtE,
    ast.LtE: ast.Gt,
    ast.Gt: ast.LtE,
    ast.GtE: ast.Lt,
}
_OTHER_NAME = {"add": "subtract", "multiply": "divide", "maximum": "minimum", "max": "min"}
_OTHER_NAME |= {other: name for name, other in _OTHER_NAME.items()}


class Slip(NamedTuple):
    line: int
    start: int  # this and the next count bytes, as Python's parser does
    end: int
    text: str

    def made_in(self, source: str) -> str:
        lines = source.encode().split(b"\n")
        old = lines[self.line - 1]
        lines[self.line - 1] = old[: self.start] + self.text.encode() + old[self.end :]
        return b"\n".join(lines).decode()


@cache
def slips_in(file: str) -> dict[int, list[Slip]]:
    """By line. Each keeps the line numbers. A changed check would be too easy to place."""
    by_line: dict[int, list[Slip]] = {}
    for slip in _slips(ast.parse(Path(file).read_text(encoding="utf-8"))):
        by_line.setdefault(slip.line, []).append(slip)
    return by_line


def _slips(node: ast.AST) -> Iterator[Slip]:
    is_guard = isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise)
    if is_guard or isinstance(node, ast.Assert | ast.Raise | ast.JoinedStr | ast.arguments):
        return
    if isinstance(node, ast.expr) and node.lineno == node.end_lineno and (wrong := _wrong(node)):
        yield Slip(
            node.lineno, node.col_offset, node.end_col_offset or 0, f"({ast.unparse(wrong)})"
        )
    for child in ast.iter_child_nodes(node):
        yield from _slips(child)


def _wrong(right: ast.expr) -> ast.expr | None:
    match wrong := copy.copy(right):
        case ast.BinOp(op=operator) if type(operator) in _OTHER_OPERATOR:
            wrong.op = _OTHER_OPERATOR[type(operator)]()
        case ast.Compare(ops=[comparison]) if type(comparison) in _OTHER_OPERATOR:
            wrong.ops = [_OTHER_OPERATOR[type(comparison)]()]
        case ast.Constant(value=bool(flag)):
            wrong.value = not flag
        case ast.Constant(value=int(number) | float(number)):
            wrong.value = number + 1
        case ast.Attribute(attr=name) if name in _OTHER_NAME:
            wrong.attr = _OTHER_NAME[name]
        case ast.Call(args=[ast.Subscript() as first, ast.Subscript() as second, *others]):
            wrong.args = [second, first, *others]
        case _:
            return None
    return wrong
