"""`test_pull_request.py`: in the style of TVM's own test file, and on its `check_correctness`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import onnx

from fuzzer.checks.tolerance import loosest_tolerance
from fuzzer.execute.child.build_text import literal
from fuzzer.graph.arguments import dtype_of
from fuzzer.graph.case import Case
from fuzzer.graph.edits.extents import open_dims
from fuzzer.report.examples import Example, Examples
from fuzzer.report.scripts import NUMPYS_OWN, docstring, test_name
from fuzzer.report.source import (
    MAX_INLINE_NODES,
    TooLarge,
    array_code,
    attribute_code,
    dict_code,
    formatted,
    node_code,
)
from fuzzer.report.templates import render
from storage.records import Evidence

MOST_FAILING, MOST_PASSING = 24, 10
_OPTIONAL = ("constants", "dynamic_shapes")
HELPERS_TOLERANCE = (1e-7, 1e-5)


@dataclass(frozen=True)
class _Form:
    """A case as the arguments of the test's function, and the part that is written in its body."""

    arguments: dict[str, str]
    nodes: tuple[str, ...]
    outputs: str


def pull_request_test(examples: Examples, evidence: Evidence) -> str | None:
    """None if the finding's own case cannot be written in this style."""
    own = examples.failing[0].case
    if (lead := _form(own, evidence.operator)) is None:
        return None
    failing = [*_changes(examples.failing, lead)][:MOST_FAILING]
    passing = [*_changes(examples.passing, lead)][:MOST_PASSING]
    varied = {name for _, changes in (*failing, *passing) for name in changes}
    unused = {name for name in _OPTIONAL if name not in varied and lead.arguments[name] == "{}"}
    arguments = {name: value for name, value in lead.arguments.items() if name not in unused}
    source = render(
        "test_pull_request.py",
        name=test_name(evidence),
        title=docstring(evidence.title),
        arguments=arguments,
        defaults=[f"{name}={value}" for name, value in arguments.items()],
        nodes=lead.nodes,
        outputs=lead.outputs,
        keeps_parameters=own.keeps_parameters,
        ir_version=own.proto.ir_version,
        failing=[_parameter(*each) for each in failing],
        passing=[_parameter(*each) for each in passing],
    )
    # TVM's test file does not import numpy_helper by itself.
    return formatted(re.sub(r"(?<=[=\[ ])numpy_helper\.", "onnx.numpy_helper.", source))


def _changes(examples: list[Example], lead: _Form) -> Iterator[tuple[str, dict[str, str]]]:
    """The changed arguments of each example that has the same graph as `lead`, without repeats."""
    seen = set()
    for example in examples:
        form = _form(example.case, example.operator)
        if form and (form.nodes, form.outputs) == (lead.nodes, lead.outputs):
            changes = {k: v for k, v in form.arguments.items() if _matters(k, v, lead.arguments[k])}
            if (text := dict_code(changes)) not in seen:
                seen.add(text)
                yield example.name, changes


def _matters(name: str, value: str, usual: str) -> bool:
    """Whether an argument differs from the default. A tighter tolerance does not count."""
    return float(value) > float(usual) if name in ("rtol", "atol") else value != usual


def _parameter(name: str, changes: Mapping[str, str]) -> str:
    test_id = "_".join(re.findall(r"[\w-]+", name, re.ASCII))
    return f"pytest.param({dict_code(changes)}, id={literal(test_id)})"


def _form(case: Case, operator: str) -> _Form | None:
    graph = case.proto.graph
    main = next((node for node in reversed(graph.node) if node.op_type == operator), None)
    dtypes = [*(case.data(leaf).dtype for leaf in case.leaves), *_output_dtypes(case)]
    is_plain = all(NUMPYS_OWN.fullmatch(dtype.name) for dtype in dtypes)
    has_plain_names = all(value.name.isidentifier() for value in graph.input)  # TVM renames others
    if main is None or not (is_plain and has_plain_names) or len(graph.node) > MAX_INLINE_NODES:
        return None
    # Siblings name their results differently.
    names = {name: f"y{n or ''}" for n, name in enumerate(main.output) if len(graph.node) == 1}
    results = literal([names.get(name, name) for name in main.output])
    own = f"helper.make_node(op_name, operands, {results}, **attrs)"
    try:
        return _Form(
            _arguments(case, main),
            tuple(own if node is main else node_code(node) for node in graph.node),
            literal([names.get(value.name, value.name) for value in graph.output]),
        )
    except TooLarge:
        return None


def _arguments(case: Case, main: onnx.NodeProto) -> dict[str, str]:
    graph, tolerance = case.proto.graph, loosest_tolerance(case)
    constants = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    opened = {dim.leaf.name for dim, _ in open_dims(case)}
    declared = {
        value.name: [d.dim_value if d.HasField("dim_value") else d.dim_param or None for d in dims]
        for value in graph.input
        if value.name in opened and (dims := value.type.tensor_type.shape.dim)
    }
    return {
        "op_name": literal(main.op_type),
        "operands": literal(list(main.input)),
        "attrs": dict_code({each.name: attribute_code(each) for each in main.attribute}),
        "inputs": dict_code(
            {each.name: array_code(case.input_sets[0][each.name]) for each in graph.input}
        ),
        "constants": dict_code({name: array_code(data) for name, data in constants.items()}),
        "dynamic_shapes": dict_code({name: literal(dims) for name, dims in declared.items()}),
        "opset": literal(case.opset),
        "rtol": literal(max(tolerance.relative, HELPERS_TOLERANCE[0])),
        "atol": literal(max(tolerance.absolute, HELPERS_TOLERANCE[1])),
    }


def _output_dtypes(case: Case) -> list[np.dtype]:
    return [dtype for value in case.graph.outputs if (dtype := dtype_of(value)) is not None]
