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


def test_scatterelements_indices_smaller_than_data():
    """Regression test: ScatterElements gives wrong values with indices smaller than data."""
    graph = helper.make_graph(
        [helper.make_node("ScatterElements", ["data", "indices", "updates"], ["output"])],
        "graph",
        [
            helper.make_tensor_value_info("data", TensorProto.FLOAT, [1, 2, 3]),
            helper.make_tensor_value_info("indices", TensorProto.INT64, [1, 2, 1]),
            helper.make_tensor_value_info("updates", TensorProto.FLOAT, [1, 2, 1]),
        ],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, [1, 2, 3])],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=8)
    inputs = {
        "data": np.array([[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]], "float32"),
        "indices": np.array([[[0], [0]]], "int64"),
        "updates": np.array([[[11.0], [12.0]]], "float32"),
    }
    onnx.checker.check_model(model, full_check=True)

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    expected = session.run(None, inputs)

    mod = from_onnx(model)
    executable = tvm.compile(mod, "llvm")
    vm = relax.VirtualMachine(executable, tvm.cpu())
    result = vm["main"](*map(tvm.runtime.tensor, inputs.values()))
    actual = [y.numpy() if hasattr(y, "numpy") else np.array(y) for y in [result]]

    for got, wanted in zip(actual, expected, strict=True):
        assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype), "wrong shape or dtype"
        np.testing.assert_allclose(got, wanted, rtol=0.001, atol=1e-05)
