"""Ways to write a model that mean the same to ONNX Runtime, and perhaps not to TVM.

TVM gets a model as it is written. All our own code reads it in its plain spelling.
"""

from collections.abc import Collection, Iterator
from enum import StrEnum
from itertools import count

import onnx
import onnx_ir as ir

Dimension = onnx.TensorShapeProto.Dimension


class Spelling(StrEnum):
    MINUS_ONE = "an open dim written as -1"
    WEIGHTS_AS_INPUTS = "weights that are listed as inputs"
    NAMED_DOMAIN = "the domain written as ai.onnx"


def spellings_in(model: onnx.ModelProto) -> frozenset[Spelling]:
    weights = {tensor.name for tensor in model.graph.initializer}
    found = {
        Spelling.MINUS_ONE: any(dim.dim_value < 0 for dim in _dims(*model.graph.input)),
        Spelling.WEIGHTS_AS_INPUTS: any(value.name in weights for value in model.graph.input),
        Spelling.NAMED_DOMAIN: any(each.domain == "ai.onnx" for each in model.opset_import),
    }
    return frozenset(spelling for spelling, is_there in found.items() if is_there)


def spell(model: onnx.ModelProto, spellings: Collection[Spelling]) -> None:
    """Change a model in its plain spelling, wherever it has what a spelling is about."""
    graph = model.graph
    for dim in _dims(*graph.input, *graph.output) if Spelling.MINUS_ONE in spellings else ():
        if dim.WhichOneof("value") is None:
            dim.dim_value = -1
    for weight in graph.initializer if Spelling.WEIGHTS_AS_INPUTS in spellings else ():
        listed = onnx.helper.make_tensor_value_info(weight.name, weight.data_type, weight.dims)
        graph.input.append(listed)
    for opset in model.opset_import if Spelling.NAMED_DOMAIN in spellings else ():
        opset.domain = opset.domain or "ai.onnx"


def plainly_spelt(written: onnx.ModelProto) -> onnx.ModelProto:
    """The model itself if it is plain already, as nearly every mutant is."""
    graph = written.graph
    is_odd = (
        spellings_in(written)
        or written.ir_version != ir_version_for(written)
        or any(dim.dim_value < 0 for dim in _dims(*graph.output, *graph.value_info))
        or any(node.domain == "ai.onnx" for node in graph.node)
    )
    model = _respelt(written) if is_odd else written
    has_bodies = any(each.HasField("g") for node in graph.node for each in node.attribute)
    names = list(_names_in(model.graph)) if has_bodies else []
    return model if len(names) == len(set(names)) else _with_unique_names(model)


def ir_version_for(model: onnx.ModelProto) -> int:
    """The oldest IR version that fits the opset: ONNX Runtime refuses the newest."""
    needed = onnx.helper.find_min_ir_version_for(model.opset_import, ignore_unknown=True)
    return max(needed, 4)  # 3 requires initializers to be inputs too


def _respelt(written: onnx.ModelProto) -> onnx.ModelProto:
    model = onnx.ModelProto()
    model.CopyFrom(written)
    weights = {tensor.name for tensor in model.graph.initializer}
    model.graph.ClearField("input")
    model.graph.input.extend(value for value in written.graph.input if value.name not in weights)
    for dim in _dims(*model.graph.input, *model.graph.output, *model.graph.value_info):
        if dim.dim_value < 0:
            dim.ClearField("dim_value")
    for holder in (*model.opset_import, *model.graph.node):
        if holder.domain == "ai.onnx":
            holder.domain = ""
    model.ir_version = ir_version_for(model)
    return model


def _dims(*values: onnx.ValueInfoProto) -> Iterator[Dimension]:
    return (dim for value in values for dim in value.type.tensor_type.shape.dim)


def _names_in(graph: onnx.GraphProto) -> Iterator[str]:
    yield from {each.name for each in (*graph.input, *graph.initializer)}
    for node in graph.node:
        yield from filter(None, node.output)
        for attribute in node.attribute:
            yield from _names_in(attribute.g) if attribute.HasField("g") else ()


def _with_unique_names(proto: onnx.ModelProto) -> onnx.ModelProto:
    """Sibling bodies may use the same names."""
    model = ir.from_proto(proto)
    values = [value for value in all_values(model) if value.name]
    taken, seen = {value.name for value in values}, set()
    for value in values:
        if value.name in seen:
            names = (f"{value.name}_{number}" for number in count(2))
            value.name = next(name for name in names if name not in taken)
            taken.add(value.name)
        seen.add(value.name)
    return ir.to_proto(model)


def all_values(model: ir.Model) -> list[ir.Value]:
    return [
        value
        for graph in model.graphs()
        for value in (
            *graph.inputs,
            *graph.initializers.values(),
            *(output for node in graph for output in node.outputs),
        )
    ]
