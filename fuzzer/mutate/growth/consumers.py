"""Ways to compute on with a value. Each needs a rank in its range, and ORT says if it is valid."""

import math
from collections.abc import Callable, Mapping

import onnx_ir as ir

from fuzzer.mutate.growth.site import Shape, Site

Consumer = Callable[[Site, ir.Value, Shape], ir.Value]
Consumers = Mapping[str, tuple[range, Consumer]]

ARITHMETIC = "Add Add Add Sub Mul Mul Max".split()
ACTIVATIONS = "Relu Relu Relu Neg Sigmoid Tanh Exp Erf LeakyRelu".split()
REDUCTIONS = "ReduceSum ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ArgMax ArgMin".split()


def _matmul(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    """Multiply by a matrix, a vector or a batch: from the right, or less often the left."""
    batch = s.rng.choice([(), (), (), shape[:-2] or (s.extent(),)])
    free = [s.extent()] if batch or s.rng.random() < 0.75 else []
    if s.rng.random() < 0.8:
        return s.node("MatMul", x, s.operand((*batch, shape[-1], *free)))
    return s.node("MatMul", s.operand((*batch, *free, shape[-2:][0])), x)


def _gemm(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    width, is_transposed = s.extent(), s.rng.random() < 0.7
    weight = s.operand((width, shape[1]) if is_transposed else (shape[1], width))
    bias = [s.operand((width,))] if s.rng.random() < 0.5 else []
    return s.node("Gemm", x, weight, *bias, transB=int(is_transposed))


def _arithmetic(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    both = [x, s.operand(s.broadcast_from(shape))]
    return s.node(s.rng.choice(ARITHMETIC), *(both if s.rng.random() < 0.75 else both[::-1]))


def _window(s: Site, shape: Shape) -> list[int]:
    size = s.rng.choice([1, 2, 2, 3])
    return [min(size if s.rng.random() < 0.8 else 1, extent) for extent in shape[2:]]


def _convolution(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    window, channels = _window(s, shape), s.extent()
    if s.rng.random() < 0.1:
        return s.node("ConvTranspose", x, s.operand((shape[1], channels, *window)))
    bias = [s.operand((channels,))] if s.rng.random() < 0.35 else []
    same = [(size - 1) // 2 for size in window] + [size // 2 for size in window]
    padding = {"pads": same} if any(same) and s.rng.random() < 0.5 else {}
    return s.node("Conv", x, s.operand((channels, shape[1], *window)), *bias, **padding)


def _pool(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    window = _window(s, shape)
    padding = {"pads": [size // 2 for size in window] * 2} if s.rng.random() < 0.4 else {}
    return s.node(s.rng.choice(["MaxPool", "AveragePool"]), x, kernel_shape=window, **padding)


def _batch_normalisation(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    scale, bias, mean = (s.leaf(shape[1:2]) for _ in range(3))
    return s.node("BatchNormalization", x, scale, bias, mean, s.leaf(shape[1:2], is_positive=True))


def _reduction(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    operator, axis, keeps = s.rng.choice(REDUCTIONS), s.axis(shape), s.rng.randrange(2)
    if operator.startswith("Arg"):
        return s.node(operator, x, axis=axis, keepdims=keeps)
    return s.node(operator, x, s.integers([axis]), keepdims=keeps)


def _transpose(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    axes = s.rng.sample(range(len(shape)), len(shape))
    return s.node("Transpose", x, **s.rng.choice([{}, {"perm": axes}]))


def _reshape(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    at = s.rng.randint(0, len(shape))
    joined = [math.prod(shape[:at]), math.prod(shape[at:])]
    choices = [joined, joined[::-1], [-1], [*shape[:at], 1, *shape[at:]], shape]
    return s.node("Reshape", x, s.integers(s.rng.choice(choices)))


def _pad(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    pads = s.integers(s.rng.choices([0, 0, 1, 2], k=2 * len(shape)))
    return s.node("Pad", x, pads, mode=s.rng.choice(["constant", "constant", "edge"]))


def _split(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    first = s.node("Split", x, axis=s.axis(shape), num_outputs=2)
    node = first.producer()
    assert node is not None
    s.draft.graph.outputs.append(s.draft.add_output(node, "rest"))
    return first


def _gather(s: Site, x: ir.Value, shape: Shape) -> ir.Value:
    axis = s.axis(shape)
    return s.node("Gather", x, s.indices(s.extent(), shape[axis]), axis=axis)


# By the operator that stands for each in a step's `fires_on`.
CONSUMERS: Consumers = {
    "MatMul": (range(1, 5), _matmul),
    "Gemm": (range(2, 3), _gemm),
    "Add": (range(6), _arithmetic),
    "Relu": (range(6), lambda s, x, _: s.node(s.rng.choice(ACTIVATIONS), x)),
    "Conv": (range(3, 6), _convolution),
    "MaxPool": (range(3, 6), _pool),
    "BatchNormalization": (range(2, 6), _batch_normalisation),
    "LayerNormalization": (
        range(1, 6),
        lambda s, x, shape: s.node("LayerNormalization", x, s.leaf(shape[-1:]), s.leaf(shape[-1:])),
    ),
    "Softmax": (range(1, 6), lambda s, x, shape: s.node("Softmax", x, axis=s.axis(shape))),
    "ReduceSum": (range(1, 6), _reduction),
    "Transpose": (range(2, 6), _transpose),
    "Reshape": (range(5), _reshape),
    "Concat": (
        range(1, 6),
        lambda s, x, shape: s.node("Concat", x, s.operand(shape), axis=s.axis(shape)),
    ),
    "Split": (range(1, 6), _split),
    "Pad": (range(1, 5), _pad),
    "Gather": (range(1, 6), _gather),
    "Shape": (range(1, 6), lambda s, x, _: s.node("Shape", x)),
}
