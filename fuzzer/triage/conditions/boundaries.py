"""Conditions on resampled sizes, and on sizes and values that land on a rounding boundary."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
import onnx_ir as ir

from fuzzer.graph.arguments import arguments, data_shape, setting, shape_of
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.edits.leaves import value_leaves, with_data
from fuzzer.graph.tensors import Array, cast
from fuzzer.operators.dtypes import as_real, is_float
from fuzzer.operators.families import members
from fuzzer.operators.roles import Role
from fuzzer.triage.condition_kinds import Kind
from fuzzer.triage.conditions.condition import Condition, once


def tied_values(case: Case) -> Iterator[Condition]:
    floats = [leaf for leaf in value_leaves(case) if is_float(case.data(leaf).dtype)]
    if tied := [leaf for leaf in floats if _is_tied(case.data(leaf)).any()]:
        undo = once(with_data, case, tied, _off_the_tie)
        yield Condition(Kind.TIE, "values that hit a rounding tie", undo, firm=False)


def _is_tied(data: Array) -> Array:
    with np.errstate(all="ignore"):
        return np.asarray(as_real(data) % 1 == 0.5)


def _off_the_tie(data: Array) -> Array:
    return cast(as_real(data) + _is_tied(data) / 8, data.dtype)


def odd_resampling(case: Case) -> Iterator[Condition]:
    for node in case.nodes:
        before, after = data_shape(case, node), shape_of(case, node.outputs[0])
        if node.op_type not in members("resize") or not before or not after:
            continue
        ratios = [
            Fraction(b, a) if a and b else Fraction(1) for b, a in zip(before, after, strict=False)
        ]
        channels = [axis for axis, ratio in enumerate(ratios[:2]) if ratio != 1 and len(ratios) > 2]
        # At even over odd, the centres of some cells fall exactly between two source cells.
        tied = [axis for axis, r in enumerate(ratios) if r.numerator % 2 == 0 and r.denominator > 1]
        if channels:
            undo = once(_not_resampled, case, node, channels)
            yield Condition(Kind.RESIZED_CHANNELS, "a change of batch or channel size", undo)
        if tied and setting(case, node, "mode") == "nearest":
            undo = once(_not_resampled, case, node, tied)
            yield Condition(Kind.TIE, "sizes that hit a rounding tie", undo, firm=False)


def _not_resampled(case: Case, node: ir.Node, kept: list[int]) -> Case | None:
    draft, shape = Draft(case), data_shape(case, node) or ()
    for argument in arguments(case, node):
        if argument.role in (Role.SHAPE, Role.PER_AXIS) and (old := argument.read(case)):
            pairs = zip(setting(case, node, "axes") or range(len(shape)), old, strict=False)
            same = shape if argument.role is Role.SHAPE else [1] * len(shape)
            draft.write(argument, [same[a] or v if a % len(shape) in kept else v for a, v in pairs])
    return draft.finish()
