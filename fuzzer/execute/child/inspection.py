"""What the importer makes of a model, and what each Relax call in it computes."""

import operator
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import relax

from . import stock_path
from .build import Build
from .results import export
from .tracing import Endless, Tracer

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "FloorDiv": operator.floordiv,
    "FloorMod": operator.mod,
    "Min": min,
    "Max": max,
}
# The classes' names end in StructInfo up to 0.25, and then in Type.
_KINDS = {"Tensor": "tensor", "Shape": "shape", "Prim": "scalar", "Tuple": "tuple"}


def trace(build: Build, inputs: dict[str, Any], cpu_seconds: float, lowers: bool) -> dict[str, Any]:
    """Import, and with `lowers` legalise, as far as TVM comes, with no build."""
    tracer, module, stuck = Tracer(cpu_seconds), None, []
    try:
        with suppress(Exception), build.context([]) as target, tracer.tracing():
            module = build.imported().module
            with target:
                if lowers:
                    stock_path.passes(build.pipeline, target)(module)
    except Endless as error:
        frames = traceback.extract_tb(error.__traceback__)
        stuck = [[frame.filename, frame.lineno or 0, frame.name] for frame in frames]
    values = tracer.values
    extents: dict[Any, int] = {}
    for name in filter(values.__contains__, inputs):
        for dim, extent in zip(
            dims_of(type_of(values[name])) or [], inputs[name].shape, strict=False
        ):
            if type(dim).__name__.endswith("Var"):
                extents.setdefault(dim, extent)
    return {
        "spans": [span | {"lines": list(span["lines"])} for span in tracer.spans],
        "values": {name: _described(value, extents) for name, value in values.items()},
        "last_calls": _last_calls(module, values) if module and lowers else {},
        "module": module and tvm_ffi.structural_hash(module),
        "stuck": stuck,
    }


def run_calls(build: Build, inputs: list[Any], fast: bool) -> dict[str, Any]:
    """Run the model with every binding as a result. Give each call, and the model's own result."""
    with build.context([]) as target:
        built = build.imported()
        built.module = relax.transform.ToNonDataflow()(built.module)
        main = built.module["main"]
        bindings = [binding for block in main.body.blocks for binding in block.bindings]
        names = [*main.params, *(binding.var for binding in bindings)]
        builder = relax.BlockBuilder(built.module)
        builder.begin_scope(main.params)
        everything = relax.Tuple([main.body.body, *names])
        body = builder.normalize(relax.SeqExpr(main.body.blocks, everything))
        built.module["main"] = relax.Function(main.params, body, None, main.is_pure, main.attrs)
        function = build.loaded(built, target, fast)
    result, *results = export(function(list(map(tvm.runtime.tensor, inputs))))
    known = dict(zip(names, results, strict=True))
    calls = [
        _call(each.value, known)
        | {"result": known[each.var], "dtype": _described(each.var, {}).get("dtype")}
        for each in bindings
        if type(each.value).__name__ in ("Call", "If") and kind_of(each.var) != "scalar"
    ]
    return {"calls": calls, "result": result}


def _last_calls(module: Any, values: dict[str, Any]) -> dict[str, Any]:
    """The call that gives each ONNX value. An operand that is such a value goes by its name."""
    bound = {b.var: b.value for block in module["main"].body.blocks for b in block.bindings}
    variables = {name: value for name, value in values.items() if isinstance(value, relax.Var)}
    names = {variable: {"value": name} for name, variable in variables.items()}
    made = {name: bound.get(each) if name in variables else each for name, each in values.items()}
    return {name: _call(each, names) for name, each in made.items() if hasattr(each, "op")}


def _call(call: Any, known: dict[Any, Any]) -> dict[str, Any]:
    operands = getattr(call, "args", [])
    return {
        "name": str(getattr(getattr(call, "op", None), "name", "a branch or a function")),
        "operands": _plain(operands, known),
        "attributes": attributes_of(getattr(call, "attrs", None)),
        "constants": [data for data in map(data_of, operands) if data is not None],
    }


def type_of(value: Any) -> Any:
    return getattr(value, "struct_info", None) or getattr(value, "ty", None)


def kind_of(value: Any) -> str:
    if isinstance(value, relax.Tuple):
        return "sequence"
    name = type(type_of(value)).__name__
    return next((kind for start, kind in _KINDS.items() if name.startswith(start)), "other")


def dims_of(of_type: Any) -> list[Any] | None:
    dims = getattr(getattr(of_type, "shape", None), "values", None)
    return None if dims is None else list(dims)


def data_of(value: Any) -> Any:
    """A constant's array, and None for anything else. Releases differ in the field's name."""
    held: list[Any] = [getattr(value, field, None) for field in ("data", "value")]
    return next((each.numpy() for each in held if hasattr(each, "numpy")), None)


def _described(value: Any, extents: dict[Any, int]) -> dict[str, Any]:
    kind, its_type = kind_of(value), type_of(value)
    described: dict[str, Any] = {"kind": kind}
    if kind in ("tensor", "scalar"):
        described["dtype"] = str(getattr(its_type.dtype, "dtype", its_type.dtype))
    if kind == "tensor" and (dims := dims_of(its_type)) is not None:
        described["shape"] = [_number(dim, extents) for dim in dims]
        with suppress(Exception):  # TVM does not give every narrow dtype back
            described["data"] = data_of(value)
    elif kind == "shape" and its_type.values is not None:
        numbers = [_number(dim, extents) for dim in its_type.values]
        described["shape"] = [len(numbers)]
        described["data"] = None if None in numbers else np.array(numbers, "int64")
    elif kind == "scalar":
        described["shape"] = []
    return described


def _number(dim: Any, extents: dict[Any, int]) -> int | None:
    """None where it takes a symbol that no input gives."""
    if type(dim).__name__ == "IntImm":
        return int(dim.value)
    if (apply := _ARITHMETIC.get(type(dim).__name__)) is None:
        return extents.get(dim)
    left, right = _number(dim.a, extents), _number(dim.b, extents)
    with suppress(ZeroDivisionError):
        return None if left is None or right is None else apply(left, right)
    return None


def attributes_of(attributes: Any) -> dict[str, Any]:
    values = {name: getattr(attributes, name) for name in _fields(attributes.__class__)}
    return {name: _plain(value, {}) for name, value in values.items() if not callable(value)}


@cache
def _fields(kind: type) -> list[str]:
    return [name for name in dir(kind) if "_" not in (name[0], name[-1])]


def _plain(value: Any, known: dict[Any, Any]) -> Any:
    """As numbers, text, arrays and lists; None for what only TVM can work out."""
    if isinstance(value, str):  # a dtype too
        return str(value)
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, relax.Var):
        return known.get(value)
    if (data := data_of(value)) is not None:
        return data
    if isinstance(value, relax.Tuple | relax.ShapeExpr | tvm_ffi.Array | list | tuple):
        return [_plain(item, known) for item in getattr(value, "fields", value)]
    return _plain(getattr(value, "value", None), known)
