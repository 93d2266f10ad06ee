"""The versions of operators that a survey shows to fail."""

from collections.abc import Iterable

from storage.records import Neighbour


def versions_shown_to_fail(
    operator: str, model: bytes, survey: Iterable[Neighbour]
) -> set[tuple[str, int]]:
    """Of the blamed operator at other opsets, and of those that were tried in its place."""
    import onnx  # slow to import, and queries do not need it

    proto = onnx.ModelProto.FromString(model)
    opset = next(each.version for each in proto.opset_import if each.domain in ("", "ai.onnx"))
    is_replaced = operator in [node.op_type for node in proto.graph.node[-1:]]
    failing = [each for each in survey if each.fails]
    pairs = [(operator, int(each.value)) for each in failing if each.varied == "opset"]
    pairs += [(each.value, opset) for each in failing if each.varied == "operator" and is_replaced]
    return {
        (name, onnx.defs.get_schema(name, at).since_version)
        for name, at in pairs
        if onnx.defs.has(name, at)
    }
