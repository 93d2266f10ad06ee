"""Cut a real model into seeds: small distinct subgraphs, with small tensors."""

from collections.abc import Iterator

import onnx_ir as ir

from fuzzer.execute.oracle import Oracle
from fuzzer.graph.arguments import role_of
from fuzzer.graph.case import Case, name_of
from fuzzer.graph.edits.cuts import Values, isolate
from fuzzer.graph.edits.extents import with_small_tensors
from fuzzer.graph.text import attribute_text
from fuzzer.mutate.stack import MAX_ELEMENTS, MAX_NODES

WINDOW_NODES = 3


def needs_cutting(case: Case) -> bool:
    return len(case.nodes) > MAX_NODES or case.elements > MAX_ELEMENTS


def cut(case: Case, oracle: Oracle) -> Iterator[Case]:
    """Each kind of node alone, and with the nodes that feed it."""
    values, seen, digests = oracle.values(case), set(), set()
    for node in case.main_nodes:
        for window in ([node], _with_feeders(case, node)):
            kind = tuple(_kind(each, values) for each in window)
            if kind in seen:
                continue
            seen.add(kind)
            part = isolate(case, window, node, values)
            valid = oracle.accept(part and with_small_tensors(part))
            if valid and not needs_cutting(valid.case) and valid.case.graph_digest not in digests:
                digests.add(valid.case.graph_digest)
                yield valid.case


def _with_feeders(case: Case, node: ir.Node) -> list[ir.Node]:
    """The nearest few, but all of the arithmetic that computes a setting: that is the idiom."""
    window = [node]
    for member in window:  # it grows on the way
        for value in member.inputs:
            feeder = value.producer() if value else None
            if value is None or feeder is None or feeder in window or feeder.op_type == "Constant":
                continue
            is_arithmetic = role_of(case, value).is_setting or value.dtype == ir.DataType.INT64
            if member.op_type != "Shape" and len(window) < (
                MAX_NODES if is_arithmetic else WINDOW_NODES
            ):
                window.append(feeder)
    return window


def _kind(node: ir.Node, values: Values) -> tuple[object, ...]:
    """Layers that differ only in their extents and weights are one kind."""
    tensors = [values.get(name_of(value)) for value in node.inputs]
    types = tuple(None if data is None else (data.dtype, data.ndim) for data in tensors)
    return node.op_type, types, *(f"{a.name}={attribute_text(a)}" for a in node.attributes.values())
