"""Inputs for a model: made up where none are given, and checked where they are."""

import math
from collections.abc import Mapping
from contextlib import suppress
from random import Random

import numpy as np
import onnx

from fuzzer.graph.case import Case, InputSet
from fuzzer.graph.draft import INFERENCE_ERRORS
from fuzzer.graph.spellings import plainly_spelt
from fuzzer.loading.dim_names import extent_of, terms_of
from fuzzer.loading.plausible import plausible
from fuzzer.operators.dtypes import from_code, is_integer

OPEN_EXTENT = 2  # for symbolic and unnamed dims
MOST_NODES_OF_A_TOY = 40
SEQUENCE_LENGTH, PICTURE_SIDE = 13, 224  # few layers have 13 of anything, so it is easy to follow
LIKELY_RANKS = (2, 1, 4, 3, 5, 0)
MAX_GENERATED_ELEMENTS = 1 << 26

Shapes = dict[str, list[int]]  # by the name of an input


def generate(case: Case, extents: Mapping[str, int] | None = None) -> InputSet:
    """The same model always gets the same inputs. `extents` gives sizes to named dims."""
    shapes = _shapes(case.proto, {**_usual_extents(case.proto), **(extents or {})})
    if sum(map(math.prod, shapes.values())) > MAX_GENERATED_ELEMENTS:
        name = max(shapes, key=lambda name: math.prod(shapes[name]))
        raise ValueError(
            f"input {name!r} has {math.prod(shapes[name]):,} elements, "
            f"and at most {MAX_GENERATED_ELEMENTS:,} are generated in all; pass --inputs"
        )
    return of_shapes(case, shapes)


def of_shapes(case: Case, shapes: Shapes) -> InputSet:
    rng, model = Random(0), case.proto
    ids = [shapes[info.name] for info in model.graph.input if is_integer(_declared(info)[0])]
    lengths = ([shape[1] for shape in among if len(shape) > 1] for among in (ids, shapes.values()))
    sequence = min(next(filter(None, lengths), [1]))
    return {
        info.name: plausible(case, value, shapes[info.name], _declared(info)[0], sequence, rng)
        for info, value in zip(model.graph.input, case.graph.inputs, strict=True)
    }


def dim_names(model: onnx.ModelProto) -> list[str]:
    """The names of the inputs' dims, and the terms of those that are expressions."""
    dims = (dim for info in model.graph.input for dim in _declared(info)[1] or ())
    names = [dim for dim in dims if isinstance(dim, str)]
    return list(dict.fromkeys([*names, *(term for name in names for term in terms_of(name))]))


def _usual_extents(model: onnx.ModelProto) -> dict[str, int]:
    """In a real model, what is not a batch is a sequence or a picture, and 2 would be too few."""
    if len(model.graph.node) <= MOST_NODES_OF_A_TOY:
        return {}
    shapes = [_declared(info)[1] or [] for info in model.graph.input]
    batches = {shape[0] for shape in shapes if shape}
    sides = {dim for shape in shapes if len(shape) > 3 and shape[1] in (1, 3) for dim in shape[2:]}
    return {
        name: PICTURE_SIDE if name in sides else SEQUENCE_LENGTH
        for name in dim_names(model)
        if name not in batches and not terms_of(name)
    }


def _shapes(model: onnx.ModelProto, extents: Mapping[str, int]) -> Shapes:
    return {
        info.name: [
            dim if isinstance(dim, int) else extent_of(dim or "", extents, OPEN_EXTENT)
            for dim in _declared(info)[1] or ()
        ]
        for info in model.graph.input
    }


def declare_missing_ranks(model: onnx.ModelProto, given: InputSet | None) -> list[str]:
    """The checker and TVM need a rank: the data's, or else the first that the operators accept.

    Return the names of the inputs that lacked one.
    """
    weights = {tensor.name for tensor in model.graph.initializer}
    shapeless = [
        info
        for info in model.graph.input
        if info.type.HasField("tensor_type") and not info.type.tensor_type.HasField("shape")
        if info.name not in weights
    ]
    for rank in LIKELY_RANKS if shapeless else ():
        for info in shapeless:
            dims = [onnx.TensorShapeProto.Dimension()] * (given[info.name].ndim if given else rank)
            info.type.tensor_type.shape.CopyFrom(onnx.TensorShapeProto(dim=dims))
        with suppress(*INFERENCE_ERRORS):
            if not given:
                onnx.shape_inference.infer_shapes(plainly_spelt(model), strict_mode=True)
            return [repr(info.name) for info in shapeless]
    if shapeless:
        raise ValueError(f"input {shapeless[0].name!r} has no shape to go by; pass --inputs")
    return []


def verify(model: onnx.ModelProto, inputs: InputSet) -> None:
    names = [info.name for info in model.graph.input]
    for name in [*names, *inputs]:
        if name not in inputs or name not in names:
            problem = "there is no data for input" if name in names else "the model has no input"
            raise ValueError(f"{problem} {name!r}; its inputs are {', '.join(map(repr, names))}")
    symbols: dict[str, int] = {}
    for info in model.graph.input:
        (dtype, declared), data = _declared(info), inputs[info.name]
        if data.dtype != dtype:
            raise ValueError(f"input {info.name!r} is {data.dtype}, but the model takes {dtype}")
        if declared is not None and not _shape_fits(data.shape, declared, symbols):
            raise ValueError(
                f"input {info.name!r} has shape {list(data.shape)}, but the model takes "
                f"{[symbols.get(dim, dim) if isinstance(dim, str) else dim for dim in declared]}"
            )


def dim_with_two_sizes(case: Case) -> str | None:
    """A named dim to which the inputs give two sizes. ONNX Runtime does not check that."""
    for inputs in case.input_sets:
        sizes: dict[str, int] = {}
        for info in case.proto.graph.input:
            dims = zip(info.type.tensor_type.shape.dim, inputs[info.name].shape, strict=False)
            for dim, extent in dims:
                if dim.dim_param and sizes.setdefault(dim.dim_param, extent) != extent:
                    return str(dim.dim_param)
    return None


def _shape_fits(
    shape: tuple[int, ...], declared: list[int | str | None], symbols: dict[str, int]
) -> bool:
    return len(shape) == len(declared) and all(
        dim is None or extent == (symbols.setdefault(dim, extent) if isinstance(dim, str) else dim)
        for extent, dim in zip(shape, declared, strict=True)
    )


def _declared(info: onnx.ValueInfoProto) -> tuple[np.dtype, list[int | str | None] | None]:
    tensor = info.type.tensor_type
    if tensor.elem_type not in onnx.helper.get_all_tensor_dtypes():
        raise ValueError(f"input {info.name!r} is not a tensor, and only tensors can be fed")
    dims = [
        dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else dim.dim_param or None
        for dim in tensor.shape.dim
    ]
    return from_code(tensor.elem_type), dims if tensor.HasField("shape") else None
