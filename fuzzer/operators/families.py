"""Operators that take the same arguments and tend to share code in a compiler."""

_FAMILIES = {
    "arithmetic": "Add Sub Mul Div Pow Mod",
    "comparison": "Equal Less LessOrEqual Greater GreaterOrEqual",
    "logic": "And Or Xor",
    "bitwise": "BitwiseAnd BitwiseOr BitwiseXor",
    "variadic": "Sum Mean Max Min",
    "sign": "Neg Abs Sign Identity",
    "rounding": "Floor Ceil Round",
    "analytic": (
        "Exp Log Sqrt Reciprocal Erf Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh"
    ),
    "activation": (
        "Relu LeakyRelu Elu Selu Celu ThresholdedRelu Sigmoid HardSigmoid HardSwish Softplus "
        "Softsign Mish Gelu Shrink"
    ),
    "cast": "Cast CastLike",
    "classification": "IsNaN IsInf",
    "softmax": "Softmax LogSoftmax Hardmax",
    "reduction": (
        "ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceL1 ReduceL2 ReduceLogSum "
        "ReduceLogSumExp ReduceSumSquare"
    ),
    "arg-reduction": "ArgMax ArgMin",
    "pool": "MaxPool AveragePool LpPool",
    "global-pool": "GlobalMaxPool GlobalAveragePool GlobalLpPool",
    "convolution": "Conv ConvTranspose",
    "product": "MatMul Gemm",
    "normalisation": "LayerNormalization RMSNormalization",
    "gather": "Gather GatherElements",
    "scatter": "Scatter ScatterElements",
    "resize": "Resize Upsample",
    "depth": "DepthToSpace SpaceToDepth",
    "squeeze": "Squeeze Unsqueeze",
}

_FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names.split()}


def named(names: str) -> frozenset[str]:
    return frozenset(names.split())


def members(*families: str) -> frozenset[str]:
    return frozenset(name for family in families for name in _FAMILIES[family].split())


def family(operator: str) -> str:
    """An operator with no siblings is a family of its own."""
    return _FAMILY_OF.get(operator, operator)


def siblings(operator: str) -> list[str]:
    return [name for name in _FAMILIES.get(family(operator), "").split() if name != operator]


BROADCASTING = members("arithmetic", "comparison", "logic", "bitwise", "variadic") | named(
    "BitShift Where PRelu"
)
# A compiler writes the members of each of these from one pattern, mistakes and all.
WRITTEN_ALIKE = BROADCASTING | members(
    "analytic", "activation", "reduction", "arg-reduction", "global-pool"
)
