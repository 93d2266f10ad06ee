"""A case as Python source that builds it with `onnx.helper`.

Every string from the model goes through `repr`, and none becomes an identifier or a comment.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from fuzzer.graph.case import Case
from fuzzer.graph.repeats import first_period, widths
from fuzzer.graph.spellings import Spelling
from fuzzer.graph.tensors import Array
from fuzzer.graph.text import python_values

MAX_INLINE_ELEMENTS = 400
MAX_INLINE_NODES = 24
WIDTH = 100


class TooLarge(Exception):
    """The case cannot be written out readably, so a script has to load it from its files."""


@dataclass(frozen=True)
class Code:
    """A bracketed list of items: on one line where that fits, and otherwise one item a line."""

    opening: str
    items: list["str | Code"]
    closing: str

    def __str__(self) -> str:
        return self.opening + ", ".join(map(str, self.items)) + self.closing

    def wrapped(self, indent: int = 0) -> str:
        if indent + len(str(self)) < WIDTH:
            return str(self)
        inner = " " * (indent + 4)
        if all(isinstance(item, str) or item.opening[-1] != "{" for item in self.items):
            together = ", ".join(map(str, self.items))
            if len(inner + together) < WIDTH and self.closing == ")":
                return f"{self.opening}\n{inner}{together}\n{' ' * indent}{self.closing}"
        items = (i if isinstance(i, str) else i.wrapped(indent + 4) for i in self.items)
        return "".join(
            [self.opening, "\n", *(f"{inner}{i},\n" for i in items), " " * indent, self.closing]
        )


def _call(function: str, *items: str | Code) -> Code:
    return Code(f"{function}(", list(items), ")")


def prefixed(prefix: str, code: str | Code) -> str | Code:
    return (
        prefix + code
        if isinstance(code, str)
        else Code(prefix + code.opening, code.items, code.closing)
    )


def model_source(case: Case, indent: int = 0) -> str:
    """Statements that define `model` and `inputs`."""
    if len(case.nodes) > MAX_INLINE_NODES:
        raise TooLarge
    domain = _text("ai.onnx" * (Spelling.NAMED_DOMAIN in case.spellings))
    opsets = f"opset_imports=[helper.make_opsetid({domain}, {case.opset})]"
    model = _call("helper.make_model", "graph", opsets, f"ir_version={case.proto.ir_version}")
    names = [value.name for value in case.proto.graph.input]
    fed = [prefixed(f"{_text(name)}: ", array_code(case.input_sets[0][name])) for name in names]
    statements = [
        prefixed("graph = ", _graph(case.written.graph)),
        prefixed("model = ", model),
        Code("inputs = {", fed, "}"),
    ]
    return ("\n" + " " * indent).join(
        s if isinstance(s, str) else s.wrapped(indent) for s in statements
    )


def _graph(graph: onnx.GraphProto) -> Code:
    if graph.sparse_initializer:
        raise TooLarge
    lists: list[str | Code] = [
        Code("[", [node_code(node) for node in graph.node], "]"),
        _text(graph.name),
        Code("[", [_value_info(value) for value in graph.input], "]"),
        Code("[", [_value_info(value) for value in graph.output], "]"),
    ]
    constants = Code("initializer=[", [_tensor(tensor) for tensor in graph.initializer], "]")
    return _call("helper.make_graph", *lists, *[constants] * bool(graph.initializer))


def node_code(node: onnx.NodeProto) -> Code:
    if not all(attribute.name.isidentifier() for attribute in node.attribute):
        raise TooLarge
    attributes = [prefixed(f"{a.name}=", attribute_code(a)) for a in node.attribute]
    wiring = (_text(node.op_type), literal(list(node.input)), literal(list(node.output)))
    return _call("helper.make_node", *wiring, *attributes)


def attribute_code(attribute: onnx.AttributeProto) -> str | Code:
    value, kinds = onnx.helper.get_attribute_value(attribute), onnx.AttributeProto
    if attribute.type == kinds.GRAPH:
        return _graph(value)
    if attribute.type == kinds.TENSOR:
        return _tensor(value)
    if attribute.type == kinds.TYPE_PROTO:
        return _type(value)
    if attribute.type in (kinds.FLOAT, kinds.FLOATS) and value != []:
        return literal(python_values(np.array(value, np.float32)))
    if (
        attribute.name in ("to", "dtype", "output_dtype")
        and value in onnx.TensorProto.DataType.values()
    ):
        return _dtype_code(value)
    if attribute.type in (kinds.INT, kinds.INTS, kinds.STRING, kinds.STRINGS) and value != []:
        return literal(value)
    raise TooLarge


def _value_info(value: onnx.ValueInfoProto) -> Code:
    if value.type.HasField("tensor_type"):
        return _call("helper.make_tensor_value_info", _text(value.name), *_tensor_type(value.type))
    return _call("helper.make_value_info", _text(value.name), _type(value.type))


def _type(kind: onnx.TypeProto) -> Code:
    if kind.HasField("tensor_type"):
        return _call("helper.make_tensor_type_proto", *_tensor_type(kind))
    if kind.HasField("sequence_type"):
        return _call("helper.make_sequence_type_proto", _type(kind.sequence_type.elem_type))
    if kind.HasField("optional_type"):
        return _call("helper.make_optional_type_proto", _type(kind.optional_type.elem_type))
    raise TooLarge


def _tensor_type(kind: onnx.TypeProto) -> tuple[str, str]:
    tensor = kind.tensor_type
    dims = [
        d.dim_value if d.HasField("dim_value") else d.dim_param or None for d in tensor.shape.dim
    ]
    return _dtype_code(tensor.elem_type), literal(dims if tensor.HasField("shape") else None)


def _dtype_code(code: int) -> str:
    return f"TensorProto.{onnx.TensorProto.DataType.Name(code)}"


def _tensor(tensor: onnx.TensorProto) -> Code:
    array = array_code(onnx.numpy_helper.to_array(tensor))
    return _call("numpy_helper.from_array", array, *[_text(tensor.name)] * bool(tensor.name))


def array_code(data: Array) -> str | Code:
    # Importing onnx teaches numpy the names of bfloat16 and its kin.
    dtype, shape = _text(data.dtype.name), list(data.shape)
    if data.size == 0:
        return f"np.zeros({shape}, {dtype})"
    start = int(data.flat[0]) if data.dtype.kind in "fiu" and 0 < data.flat[0] < 100 else 0
    if start and data.size > 6 and np.array_equal(data.ravel(), start + np.arange(data.size)):
        return f"np.arange({start}, {start + data.size}).astype({dtype}).reshape({shape})"
    if (period := first_period(data)) is not None:
        return _call("np.pad", array_code(period), str(widths(period, shape)), '"wrap"')
    if data.size > MAX_INLINE_ELEMENTS or data.dtype.kind == "c":
        raise TooLarge
    return _call("np.array", _nested(python_values(data)), dtype)


def _nested(values: Any) -> str | Code:
    has_rows = isinstance(values, list) and isinstance(values[0], list)
    return Code("[", [_nested(row) for row in values], "]") if has_rows else literal(values)


def literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        items = (f"{literal(key)}: {literal(item)}" for key, item in value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(value, bytes):
        return _text(value.decode()) if value.isascii() else repr(value)
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("inf", "np.inf").replace("nan", "np.nan")
    return _text(value) if isinstance(value, str) else repr(value)


def _text(text: str) -> str:
    literal = ascii(text)
    return literal if '"' in literal else f'"{literal[1:-1]}"'
