"""Ways to compute a value of a given shape, in place of a leaf."""

import math
from collections.abc import Callable

import onnx_ir as ir

from fuzzer.mutate.growth.consumers import ACTIVATIONS, ARITHMETIC
from fuzzer.mutate.growth.site import Shape, Site

Producer = Callable[[Site, Shape], ir.Value]


def _transpose(s: Site, shape: Shape) -> ir.Value:
    """Transpose the last two axes, or all by default, or by any permutation."""
    axes = [*range(len(shape))]
    order = s.rng.choice([[*axes[:-2], *axes[:-3:-1]], axes[::-1], s.rng.sample(axes, len(axes))])
    source = s.leaf([shape[order.index(axis)] for axis in axes])
    is_default = order == axes[::-1] and s.rng.random() < 0.7
    return s.node("Transpose", source, **({} if is_default else {"perm": order}))


def _arithmetic(s: Site, shape: Shape) -> ir.Value:
    both = s.rng.sample([s.leaf(shape), s.leaf(s.broadcast_from(shape))], 2)
    return s.node(s.rng.choice(ARITHMETIC), *both)


def _gather(s: Site, shape: Shape) -> ir.Value:
    axis, extent = s.rng.choice([len(shape) - 1, s.rng.randrange(len(shape))]), s.extent()
    source = s.leaf([*shape[:axis], extent, *shape[axis + 1 :]])
    return s.node("Gather", source, s.indices(shape[axis], extent), axis=axis)


def _matmul(s: Site, shape: Shape) -> ir.Value:
    inner = s.extent()
    return s.node("MatMul", s.leaf([*shape[:-1], inner]), s.leaf([inner, shape[-1]]))


def _convolution(s: Site, shape: Shape) -> ir.Value:
    (batch, channels, *extents), size, inner = shape, s.rng.choice([1, 1, 2]), s.extent()
    source = s.leaf([batch, inner, *(extent + size - 1 for extent in extents)])
    return s.node("Conv", source, s.leaf([channels, inner, *[size] * len(extents)]))


def _concat(s: Site, shape: Shape) -> ir.Value:
    axis = s.rng.randrange(len(shape))
    sizes = filter(None, [shape[axis] // 2, shape[axis] - shape[axis] // 2])
    parts = (s.leaf([*shape[:axis], size, *shape[axis + 1 :]]) for size in sizes)
    return s.node("Concat", *parts, axis=axis)


PRODUCERS: dict[str, tuple[range, Producer]] = {
    "Transpose": (range(2, 6), _transpose),
    "Add": (range(6), _arithmetic),
    "Relu": (range(6), lambda s, shape: s.node(s.rng.choice(ACTIVATIONS), s.leaf(shape))),
    "Gather": (range(1, 6), _gather),
    "MatMul": (range(1, 5), _matmul),
    "Conv": (range(3, 6), _convolution),
    "Concat": (range(1, 6), _concat),
    "Reshape": (
        range(1, 6),
        lambda s, shape: s.node("Reshape", s.leaf([math.prod(shape)]), s.integers(shape)),
    ),
}
