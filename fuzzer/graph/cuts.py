"""Edits that take a part of a graph."""

from collections.abc import Collection, Iterable, Mapping

import onnx
import onnx_ir as ir

from fuzzer.graph.arguments import role_of
from fuzzer.graph.case import Case, name_of
from fuzzer.graph.draft import Draft, is_read
from fuzzer.graph.tensors import Array

Values = Mapping[str, Array]


def exposing_every_value(case: Case) -> Case:
    """The same model with every value of its main graph as an output, of a type left open."""
    proto = onnx.ModelProto.FromString(case.plain_model)
    proto.graph.ClearField("output")
    for node in proto.graph.node:
        proto.graph.output.extend(onnx.ValueInfoProto(name=name) for name in node.output if name)
    return Case(proto.SerializeToString(), case.input_sets[:1])


def read_outputs(node: ir.Node) -> list[ir.Value]:
    return [output for output in node.outputs if is_read(output)]


def ending_at(case: Case, outputs: Iterable[ir.Value]) -> Case | None:
    return Draft(case).set_outputs(outputs).finish()


def freeze(
    draft: Draft, nodes: Iterable[ir.Node], values: Values, constant: bool | None = None
) -> Draft:
    """Replace nodes by their results: by default as inputs, settings as constants."""
    for node in nodes:
        for output in node.outputs:
            data = values.get(name_of(output))
            if data is not None and output.uses():
                is_constant = (
                    role_of(draft.case, output).is_setting if constant is None else constant
                )
                leaf = (draft.add_constant if is_constant else draft.add_input)("t", data)
                if not is_constant and output.shape and len(output.shape) == data.ndim:
                    leaf.shape = _with_symbols(data.shape, output.shape)
                for reader, position in list(draft.value(output).uses()):
                    reader.replace_input_with(position, leaf)
    return draft


def _with_symbols(extents: tuple[int, ...], inferred: ir.Shape) -> ir.Shape:
    """A dim that was symbolic for the nodes that remain must stay so, or they compile otherwise."""
    symbols = (None if isinstance(dim, int) else dim.value for dim in inferred)
    return ir.Shape(
        extent if symbol is None else symbol.replace("unk__", "d")
        for extent, symbol in zip(extents, symbols, strict=True)
    )


def isolate(case: Case, nodes: Collection[ir.Node], last: ir.Node, values: Values) -> Case | None:
    """Some nodes of the main graph alone, fed with the tensors that reached them there."""
    draft = Draft(case).set_outputs(read_outputs(last))
    return freeze(draft, [n for n in case.main_nodes if n not in nodes], values).finish()


def bypass(case: Case, node: ir.Node, operand: ir.Value) -> Case | None:
    """Remove a node by passing one of its operands on in place of its result."""
    return Draft(case).redirect(node.outputs[0], operand).finish()


def inline_branch(case: Case, node: ir.Node, branch: str) -> Case | None:
    """Replace an If by one of its branches."""
    draft = Draft(case)
    own = draft.node(node)
    body, outer = own.attributes[branch].as_graph(), own.graph
    assert outer is not None
    results, moved = list(body.outputs), list(body)
    body.outputs.clear()
    for name in list(body.initializers):
        outer.register_initializer(body.initializers.pop(name))
    body.remove(moved)
    outer.extend(moved)
    for output, result in zip(own.outputs, results, strict=True):
        draft.redirect(output, result)
    return draft.finish()
