"""For tests/python/relax/test_frontend_onnx.py. It also runs by itself, under pytest."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import onnxruntime
import tvm
from onnx import TensorProto, helper
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx


def test_sub_a_repeated_operand_infinity_the_fused_pipeline():
    """Regression test: Sub gives wrong values with a repeated operand, infinity and the fused pipeline."""
    graph = helper.make_graph(
        [helper.make_node("Neg", ["X"], ["t"]), helper.make_node("Sub", ["t", "t"], ["C"])],
        "graph",
        [helper.make_tensor_value_info("X", TensorProto.FLOAT, [1])],
        [helper.make_tensor_value_info("C", TensorProto.FLOAT, [1])],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8)
    inputs = {"X": np.array([np.inf], "float32")}
    onnx.checker.check_model(model, full_check=True)

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    expected = session.run(None, inputs)

    mod = from_onnx(model)
    target = tvm.target.Target("llvm")
    executable = tvm.compile(mod, target, relax_pipeline=relax.get_default_pipeline(target))
    vm = relax.VirtualMachine(executable, tvm.cpu())
    result = vm["main"](*map(tvm.runtime.tensor, inputs.values()))
    actual = [y.numpy() if hasattr(y, "numpy") else np.array(y) for y in [result]]

    for got, wanted in zip(actual, expected, strict=True):
        assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype), "wrong shape or dtype"
        np.testing.assert_allclose(got, wanted, rtol=0.001, atol=1e-05)
