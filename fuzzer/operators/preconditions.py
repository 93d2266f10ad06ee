"""Inputs for which ONNX defines no result, though the checker and ONNX Runtime accept them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzer.operators.call import Call, Operand
from fuzzer.operators.dtypes import Array, as_real, extremes, from_code, is_float, is_integer
from fuzzer.operators.families import members, named
from fuzzer.operators.roles import Role
from fuzzer.operators.schemas import schema


@dataclass(frozen=True)
class Violation:
    """With `operand` and `cells`, replacing those cells by ordinary values ends the violation."""

    topic: str
    operand: Operand | None = None
    cells: Array | None = None
    values_only: bool = False  # the result's shape and dtype are defined, and TVM must give one
    rounding_only: bool = False  # it excuses a difference of 1, and no more


Check = Callable[[Call], Iterator[Violation]]

ORDERING = members("activation", "arg-reduction", "softmax", "scatter") | named(
    "Max Min Clip PRelu Sign TopK Unique ReduceMax ReduceMin ReduceLogSumExp MaxPool "
    "GlobalMaxPool ScatterND"
)
# Their formulas can be arranged in many ways, which agree only on finite numbers.
MANY_STEPS = members("resize", "convolution", "normalisation") | named(
    "GridSample AffineGrid RoiAlign MaxRoiPool NonMaxSuppression Range OneHot Gemm LRN Attention "
    "QuantizeLinear DequantizeLinear DynamicQuantizeLinear BatchNormalization Einsum "
    "InstanceNormalization GroupNormalization MeanVarianceNormalization"
)
ACCUMULATING = (
    MANY_STEPS | members("reduction", "pool", "global-pool") | named("Sum Mean MatMul CumSum")
) - named("ReduceMax ReduceMin MaxPool GlobalMaxPool")
OVERFLOWING = (ACCUMULATING | named("Add Sub Mul Pow Neg Abs Shrink PRelu")) - named(
    "Resize Upsample OneHot DequantizeLinear"
)
REAL_VALUED = named("ReduceMean ReduceL2 ReduceLogSum ReduceLogSumExp Erf Shrink Gemm")
NEED_AN_ELEMENT = members("arg-reduction", "global-pool", "normalisation") | named(
    "ReduceMean DynamicQuantizeLinear InstanceNormalization MeanVarianceNormalization"
)
_EXACT: dict[str, Callable[..., Array]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Pow": np.power,
    "Neg": np.negative,
    "Abs": np.abs,
}
POSITIVE = {"output_height", "output_width", "spatial_scale", "p"}
NOT_NEGATIVE = {"lambd", "epsilon", "momentum"}


def _cells(topic: str, operand: Operand, cells: Any, **scope: bool) -> Iterator[Violation]:
    if np.any(cells):
        yield Violation(topic, operand, np.broadcast_to(cells, operand.data.shape), **scope)


def _nan_is_unordered(call: Call) -> Iterator[Violation]:
    if call.operator in ORDERING:
        for operand in call.numbers(is_float):
            yield from _cells("how NaN is ordered", operand, np.isnan(as_real(operand.data)))


def _formulas_need_finite_numbers(call: Call) -> Iterator[Violation]:
    for operand in call.numbers(is_float):
        size = np.abs(as_real(operand.data))
        topic = "how NaN and infinity pass through a formula of many steps"
        if call.operator in MANY_STEPS:
            yield from _cells(topic, operand, ~np.isfinite(size))
        if call.operator in ("Softmax", "LogSoftmax"):  # where -inf is an everyday mask
            yield from _cells(topic, operand, np.isposinf(as_real(operand.data)))
        if call.operator in ACCUMULATING:
            huge = np.isfinite(size) & (size > np.sqrt(extremes(operand.data.dtype)[1]))
            yield from _cells("whether an intermediate result overflows", operand, huge)


def _integers_do_not_overflow(call: Call) -> Iterator[Violation]:
    topic = "the result of an integer overflow"
    if call.operator not in OVERFLOWING:
        return
    operands = [o for o in call.numbers(is_integer) if o.role.carries_values]
    if operands and (exact := _EXACT.get(call.operator)) and is_integer(call[0].dtype):
        lowest, highest = extremes(call[0].dtype)
        result = exact(*(as_real(operand.data) for operand in call.operands))
        if np.all((lowest <= result) & (result < float(highest + 1)) & (result % 1 == 0)):
            return
        yield from _large_integers(topic, operands)
        yield Violation(topic, values_only=True)
    else:
        yield from _large_integers(topic, operands)


def _large_integers(topic: str, operands: list[Operand]) -> Iterator[Violation]:
    for operand in operands:
        limit = np.sqrt(float(extremes(operand.data.dtype)[1]))
        yield from _cells(topic, operand, np.abs(as_real(operand.data)) > limit, values_only=True)


def _integers_are_not_rounded(call: Call) -> Iterator[Violation]:
    interpolates = call.operator in members("resize") and call.get("mode") != "nearest"
    if (interpolates or call.operator in REAL_VALUED) and is_integer(call[0].dtype):
        yield Violation(
            "how a real result is rounded to an integer", values_only=True, rounding_only=True
        )


def _divisors_are_usable(call: Call) -> Iterator[Violation]:
    if call.operator in ("Div", "Mod") and is_integer(call[1].dtype):
        yield from _cells("integer division by zero", call.at(1), call[1] == 0)
        if np.any(as_real(call[1]) == -1):
            lowest = call[0] == extremes(call[0].dtype)[0]
            yield from _cells("the result of an integer overflow", call.at(0), lowest)
    if call.operator == "Range":
        yield from _cells("a step of zero", call.at(2), as_real(call[2]) == 0)
    if call.operator == "QuantizeLinear":
        yield from _cells("quantising with a scale of zero", call.at(1), as_real(call[1]) == 0)
    if call.operator == "DynamicQuantizeLinear" and not np.any(call[0]):
        yield Violation("quantising with a scale of zero", values_only=True)


def _casts_are_in_range(call: Call) -> Iterator[Violation]:
    if call.operator not in ("Cast", "CastLike") or not is_float(call[0].dtype):
        return
    target = from_code(call.get("to")) if call.operator == "Cast" else call[1].dtype
    if is_integer(target):
        lowest, highest = extremes(target)
        values = as_real(call[0])
        fits = (values >= lowest) & (values < float(highest + 1))
        yield from _cells("a cast to an integer that cannot hold the value", call.at(0), ~fits)


def _shifts_are_narrow(call: Call) -> Iterator[Violation]:
    if call.operator == "BitShift" and call.opset < 28:
        too_wide = call[1] >= 8 * call[0].dtype.itemsize
        yield from _cells("a shift by the whole width or more", call.at(1), too_wide)


def _indices_are_usable(call: Call) -> Iterator[Violation]:
    if call.operator in members("gather", "scatter") | {"OneHot"} and call.opset < 11:
        indices = next(o for o in call.operands if o.role is Role.INDICES)
        yield from _cells("negative indices before opset 11", indices, as_real(indices.data) < 0)
    if call.operator == "Compress":
        axis = call.get("axis")
        if call[1].size > (call[0].size if axis is None else call[0].shape[axis]):
            yield Violation("a condition that is longer than its axis")
    if call.get("reduction") in (None, "none") and _writes_a_cell_twice(call):
        yield Violation("which of two writes to one cell wins", values_only=True)


def _writes_a_cell_twice(call: Call) -> bool:
    if call.operator in members("scatter"):
        axis = call.get("axis")
        ordered = np.sort(call[1] % max(call[0].shape[axis], 1), axis)
        return bool(np.any(np.diff(ordered, axis=axis) == 0))
    if call.operator == "ScatterND" and call[1].size:
        depth = call[1].shape[-1]
        cells = call[1].reshape(-1, depth) % np.maximum(call[0].shape[:depth], 1)
        return len(np.unique(cells, axis=0)) < len(cells)
    return call.operator == "MaxUnpool" and len(np.unique(call[1])) < call[1].size


def _something_is_reduced(call: Call) -> Iterator[Violation]:
    if call.operator in NEED_AN_ELEMENT and call[0].size == 0:
        axes = call.get("axis") if call.operator in members("arg-reduction") else call.get("axes")
        rank = call[0].ndim
        if axes is not None and not np.all(np.isin(axes, range(-rank, rank))):
            yield Violation("an axis that does not exist")  # ONNX Runtime checks none when empty
            return
        reduced = np.array(call[0].shape)[axes] if axes is not None and np.size(axes) else 0
        if np.any(reduced == 0):
            yield Violation("a reduction of nothing")


def _results_are_determined(call: Call) -> Iterator[Violation]:
    is_random = call.operator.startswith("Random") or call.operator in ("Bernoulli", "Multinomial")
    if is_random or (call.operator == "Dropout" and np.any(call.get("training_mode"))):
        yield Violation("the values of a random operator", values_only=True)
    if call.operator == "TopK" and call.get("sorted") == 0:
        yield Violation("the order of an unsorted result", values_only=True)
    if call.operator == "NonMaxSuppression" and np.any(np.diff(np.sort(call[1])) == 0):
        yield Violation("which of two boxes with one score is kept", values_only=True)


def _shapes_are_as_documented(call: Call) -> Iterator[Violation]:
    for operand in call.operands:
        is_one_number = operand.role in (Role.FACTOR, Role.FLAG, Role.COUNT, Role.AXIS)
        if (operand.role is Role.SCALAR and operand.data.ndim) or (
            is_one_number and operand.data.size != 1
        ):
            yield Violation("a tensor where a scalar is required")
        if operand.role is Role.AXES and operand.data.ndim != 1:
            yield Violation("axes that are not a list")
    if call.operator == "Compress" and call[1].ndim != 1:
        yield Violation("a tensor where a list is required")
    if call.operator == "PRelu" and np.broadcast(call[0], call[1]).shape != call[0].shape:
        yield Violation("an operand that is too large to be broadcast")


def _settings_make_sense(call: Call) -> Iterator[Violation]:
    if call.get("pads") is not None and call.get("auto_pad") not in (None, "NOTSET"):
        yield Violation("pads together with auto_pad")
    axes = call.get("axes") if call.operator in members("reduction") | {"Squeeze"} else None
    if axes is not None and len(np.unique(np.mod(axes, max(call[0].ndim, 1)))) < np.size(axes):
        yield Violation("an axis that is listed twice")
    crops = call.get("coordinate_transformation_mode") == "tf_crop_and_resize"
    if crops and (call.get("roi") is None or not call.get("roi").size):
        yield Violation("a crop without a region")
    for name, value in call.attributes.items():
        if value is not None and (
            (name in POSITIVE and value <= 0) or (name in NOT_NEGATIVE and value < 0)
        ):
            yield Violation("a size, scale or margin that is not positive")


def _negative_axes_are_documented(call: Call) -> Iterator[Violation]:
    attributes = own.attributes if (own := schema(call.operator, call.opset)) else {}
    for name in {"axis", "axes"} & attributes.keys() if call.opset < 11 else ():
        is_allowed = "negative" in attributes[name].description.lower() or call.operator == "TopK"
        if np.any(np.array(call.get(name) or 0) < 0) and not is_allowed:
            yield Violation("a negative axis before opset 11")


def _operands_are_consistent(call: Call) -> Iterator[Violation]:
    if call.operator == "GatherND" and (batch := call.get("batch_dims")):
        if call[0].shape[:batch] != call[1].shape[:batch]:
            yield Violation("batch dims that differ")
        if batch >= min(call[0].ndim, call[1].ndim):
            yield Violation("batch dims that leave nothing to index")
    elif call.operator == "AffineGrid":
        rank = call[1].size - 2
        if call[0].shape != (call[1][0], rank, rank + 1):
            yield Violation("a theta that does not fit the size")
    elif call.operator == "BatchNormalization":
        if (call.get("momentum") or 0) > 1:
            yield Violation("a momentum above 1")
        yield from _cells("a negative variance", call.at(4), as_real(call[4]) < 0)
        no_spread = as_real(call[4]) + call.get("epsilon") == 0
        yield from _cells("normalising by zero", call.at(4), no_spread, values_only=True)
    elif call.operator == "DequantizeLinear":
        if call[0].dtype == np.int32 and np.any(call.get("x_zero_point")):
            yield Violation("a zero point other than 0 for int32", values_only=True)
    elif call.operator in ("RoiAlign", "MaxRoiPool"):
        corners = as_real(call[1])[..., -4:]
        if np.any(corners[..., :2] > corners[..., 2:]):
            yield Violation("a region that ends before it starts", values_only=True)
        if call.operator == "MaxRoiPool" and np.any(corners * call.get("spatial_scale") % 1 == 0.5):
            yield Violation("how a corner between two cells is rounded", values_only=True)


def _windows_fit(call: Call) -> Iterator[Violation]:
    if call.operator not in members("pool") | {"Conv"}:
        return
    extents = np.array(call[0].shape[2:])
    kernel = np.array(call.get("kernel_shape") or call[1].shape[2:])
    spans = (kernel - 1) * np.array(call.get("dilations") or 1) + 1
    if call.pads_to_same:
        left_for_the_last = (extents - 1) % np.array(call.get("strides") or 1) + 1
        if np.any(spans < left_for_the_last):
            yield Violation("an automatic padding that comes out negative", values_only=True)
    elif np.any(spans > extents + np.reshape(call.get("pads") or [0, 0], (2, -1)).sum(axis=0)):
        yield Violation("a window that is larger than its padded input")


def _mirrored_points_are_not_tied(call: Call) -> Iterator[Violation]:
    """A mirror that lies between two cells swaps even and odd, which is what breaks a tie."""
    modes = call.get("mode"), call.get("padding_mode"), call.get("align_corners")
    if call.operator == "GridSample" and modes == ("nearest", "reflection", 0):
        grid = as_real(call[1])
        is_tied = (grid + 1) * np.array(call[0].shape[:1:-1]) / 2 % 1 == 0
        if np.any(is_tied & (np.abs(grid) > 1)):
            yield Violation("whether a point is mirrored or rounded first", values_only=True)


_CHECKS: list[Check] = [
    _shapes_are_as_documented,
    _settings_make_sense,
    _negative_axes_are_documented,
    _operands_are_consistent,
    _windows_fit,
    _mirrored_points_are_not_tied,
    _nan_is_unordered,
    _formulas_need_finite_numbers,
    _divisors_are_usable,
    _integers_do_not_overflow,
    _integers_are_not_rounded,
    _casts_are_in_range,
    _shifts_are_narrow,
    _indices_are_usable,
    _something_is_reduced,
    _results_are_determined,
]


def violations(call: Call) -> list[Violation]:
    with np.errstate(all="ignore"):
        return [violation for check in _CHECKS for violation in check(call)]
