"""Converters with faults of the kinds that contributors fix. Each replaces TVM's own."""

_REDUCTION = """
class {name}(OnnxOpConverter):  # planted
    @classmethod
    def _impl_v13(cls, bb, inputs, attr, params):
        data, axes = inputs[0], attr.get("axes")
        if len(inputs) > 1 and inputs[1] is not None:
            given = get_constant(inputs[1], params)
            assert isinstance(given, tvm.ir.GenericConst), "Only constant axes are supported"
            axes = given.value.numpy().tolist()
        if not axes and attr.get("noop_with_empty_axes"):
            return data
        total = relax.op.sum({before}, axes or None, attr.get("keepdims", 1))
        return {after}
"""
_SQUARES = "relax.op.square(data)"

# With no axes to reduce, each leaves out the rest of its formula too.
REDUCTIONS = [
    _REDUCTION.format(name=name, before=before, after=after)
    for name, before, after in [
        ("ReduceSumSquare", _SQUARES, "total"),
        ("ReduceL1", "relax.op.abs(data)", "total"),
        ("ReduceL2", _SQUARES, "relax.op.sqrt(total)"),
        ("ReduceLogSum", "data", "relax.op.log(total)"),
    ]
]

# A negative position is one too late, on which its default relies. IsInf ignores its settings.
OTHERS = """
class SequenceInsert(OnnxOpConverter):  # planted
    @classmethod
    def _impl_v11(cls, bb, inputs, attr, params):
        items, position = list(inputs[0]), -1
        if len(inputs) > 2 and inputs[2] is not None:
            if not isinstance(inputs[2], tvm.ir.GenericConst):
                raise NotImplementedError("Only a constant position is supported")
            position = int(inputs[2].value.numpy().item())
        items.insert(len(items) + position + 1 if position < 0 else position, inputs[1])
        return relax.Tuple(items)

class IsInf(OnnxOpConverter):  # planted
    @classmethod
    def _impl_v10(cls, bb, inputs, attr, params):
        return relax.op.isinf(inputs[0])
"""


def start_of(operator):
    return f"class {operator}(OnnxOpConverter):  # planted"
