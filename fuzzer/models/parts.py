"""Each node of a model as a small case, in which TVM meets it as it does in the whole.

An operand that the importer holds as a tensor becomes an input with the same symbolic dims, and
one that it has folded a constant. Any other, such as a shape, comes with the nodes that make it.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import onnx

from fuzzer.execute.engines import Engines
from fuzzer.execute.traces import NodeImports, ValueForm
from fuzzer.graph.arguments import dtype_of
from fuzzer.graph.case import Case
from fuzzer.graph.edits.cuts import Values
from fuzzer.graph.edits.excerpts import Excerpt, declared_dims, names_read_by
from fuzzer.graph.edits.extents import open_dims
from fuzzer.graph.tensors import Array
from fuzzer.operators.dtypes import INT64

LONGEST_SHAPE = 8
MOST_ELEMENTS_BEHIND_A_SHAPE = 1 << 22


@dataclass
class Part:
    """One kind of node: they differ only in their weights and in extents above 1."""

    operator: str
    build: Callable[[], Case | None]
    is_stuck: bool  # its import raised or gave a wrong value
    alike: list[list[int]] = field(default_factory=list)  # for each such node, its part's nodes


@dataclass(frozen=True)
class Parts:
    case: Case
    values: Values
    imports: NodeImports

    @staticmethod
    def of(case: Case, engines: Engines) -> "Parts | None":
        values = engines.oracle.abridged_values(case)
        if not all(name in values for name in _tensors_made_in(case)):
            return None
        right = {name: _described(case, name, data) for name, data in values.items()}
        imports = engines.tvm.import_each_node(case, right)
        return Parts(case, values, imports) if imports else None

    def kinds(self) -> list[Part]:
        """One part for each kind of node: those with a wrong import first, then in order."""
        found: dict[Hashable, Part] = {}
        stuck = set(self.imports.stuck)
        for position, node in enumerate(self.case.proto.graph.node):
            if node.op_type != "Constant" or position in stuck:
                nodes, leaves = self._members(position)
                kind = position in stuck, self._kind(nodes, leaves)
                part = Part(node.op_type, partial(self.part, position), position in stuck)
                found.setdefault(kind, part).alike.append(nodes)
        parts = sorted(found.values(), key=lambda part: not part.is_stuck)
        if any(not (name or "").isidentifier() for _, name in open_dims(self.case)):
            parts.insert(0, Part("Identity", self._inputs_alone, is_stuck=True))
        return parts

    def part(self, position: int, instead: Values | None = None) -> Case | None:
        """The node at this position as a case. `instead` holds other data for some values."""
        nodes, leaves = self._members(position)
        excerpt, symbols = Excerpt(self.case), _Symbols()
        for name, held in leaves.items():
            data = (instead or {}).get(name, self.values[name])
            if held.kind == "shape":
                _add_shape(excerpt, name, data, symbols.named(held, data.ravel().tolist()))
            elif held.kind == "constant" or name in self.case.graph.initializers:
                excerpt.add_constant(name, data)
            else:
                excerpt.add_input(name, data, symbols.named(held, data.shape))
        graph = self.case.proto.graph
        excerpt.add_nodes(graph.node[each] for each in nodes)
        return excerpt.finish(filter(None, graph.node[position].output))

    def _members(self, position: int) -> tuple[list[int], dict[str, ValueForm]]:
        nodes, leaves, pending = {position}, {}, [position]
        while pending:
            for name in names_read_by(self.case.proto.graph.node[pending.pop()]):
                held, producer = self.imports.form(name, position), self.case.positions.get(name)
                if held and held.kind != "computed" and name in self.values:
                    leaves[name] = held
                elif producer is not None and producer not in nodes:
                    nodes.add(producer)
                    pending.append(producer)
        return sorted(nodes), leaves

    def _kind(self, nodes: list[int], leaves: Mapping[str, ValueForm]) -> Hashable:
        symbols: dict[int | str, int] = {}
        numbers: dict[str, int] = {}
        described: list[Hashable] = []
        for node in (self.case.proto.graph.node[each] for each in nodes):
            wiring = [numbers.setdefault(n, len(numbers)) for n in (*node.input, *node.output)]
            described += [node.op_type, *wiring, *(a.SerializeToString() for a in node.attribute)]
        for name, held in leaves.items():
            data = self.values[name]
            dims = (
                min(dim, 2) if isinstance(dim, int) else -symbols.setdefault(dim, len(symbols) + 1)
                for dim in held.dims
            )
            settings = np.clip(data, -4, 4).tobytes() if _may_be_a_shape(data) else None
            described.append((held.kind, data.dtype, *dims, held.kind == "constant" and settings))
        return tuple(described)

    def _inputs_alone(self) -> Case | None:
        """A case that only returns the model's inputs, with their dims as they are written."""
        excerpt, graph = Excerpt(self.case), self.case.proto.graph
        for info in graph.input:
            copy = onnx.helper.make_node("Identity", [info.name], [f"{info.name}_out"])
            excerpt.add_input(info.name, self.values[info.name], declared_dims(info))
            excerpt.add_nodes([copy])
        return excerpt.finish(f"{info.name}_out" for info in graph.input)


class _Symbols(dict[tuple[str, int], str]):
    def named(self, held: ValueForm, extents: Any) -> list[int | str]:
        return [
            self.setdefault((dim, extent), f"d{len(self)}") if isinstance(dim, str) else extent
            for dim, extent in zip(held.dims, extents, strict=True)
        ]


def _add_shape(excerpt: Excerpt, name: str, data: Array, dims: list[int | str]) -> None:
    excerpt.add_input(f"{name}_like", np.zeros(data.ravel(), "float32"), dims)
    excerpt.add_nodes(_shape_nodes(name, is_scalar=data.ndim == 0))
    excerpt.add_constant(f"{name}_index", np.array(0, INT64))


def _shape_nodes(name: str, is_scalar: bool) -> Iterator[onnx.NodeProto]:
    yield onnx.helper.make_node("Shape", [f"{name}_like"], [f"{name}_all" if is_scalar else name])
    if is_scalar:
        yield onnx.helper.make_node("Gather", [f"{name}_all", f"{name}_index"], [name])


def _may_be_a_shape(data: Array) -> bool:
    return data.dtype == INT64 and data.ndim <= 1 and data.size <= LONGEST_SHAPE


def _described(case: Case, name: str, data: Array) -> dict[str, Any]:
    shape = value.shape if (value := case.values.get(name)) else None
    dims = [dim if isinstance(dim, int) else dim.value for dim in shape or ()]
    dims = dims if len(dims) == data.ndim else [None] * data.ndim
    is_shape = _may_be_a_shape(data) and np.prod(data, dtype=float) <= MOST_ELEMENTS_BEHIND_A_SHAPE
    return {
        "dtype": data.dtype.name,
        "shape": list(data.shape),
        "inferred": [None if str(dim).startswith("unk__") else dim for dim in dims],
        "numbers": data if is_shape and data.size else None,
    }


def _tensors_made_in(case: Case) -> Iterator[str]:
    return (name for name in case.positions if dtype_of(case.values[name]) is not None)
