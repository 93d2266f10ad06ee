"""Paste all but the imports into tests/python/relax/test_frontend_onnx.py, or run it beside that."""

import numpy as np
import onnx
import pytest
from onnx import helper
from test_frontend_onnx import check_correctness


def verify_spacetodepth_mode_crd(
    op_name="SpaceToDepth",
    operands=["input"],
    attrs={"blocksize": 2, "mode": "CRD"},
    inputs={"input": np.arange(1, 9).astype("float32").reshape([1, 2, 2, 2])},
    opset=28,
    rtol=1e-07,
    atol=1e-05,
):
    nodes = [
        helper.make_node(op_name, operands, ["y"], **attrs),
    ]
    graph = helper.make_graph(
        nodes,
        "spacetodepth_mode_crd",
        inputs=[
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(data.dtype), data.shape
            )
            for name, data in inputs.items()
        ],
        outputs=[helper.make_empty_tensor_value_info(name) for name in ["y"]],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)])
    model = onnx.shape_inference.infer_shapes(model)
    check_correctness(
        model, inputs, ir_version=14, opset=opset, rtol=rtol, atol=atol, check_dtypes=True
    )


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({}, id="SpaceToDepth"),
        pytest.param(
            {"inputs": {"input": np.arange(1, 9).astype("float16").reshape([1, 2, 2, 2])}},
            id="float16",
        ),
        pytest.param(
            {
                "inputs": {
                    "input": np.array(
                        [
                            [[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]],
                            [[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]],
                        ],
                        "float32",
                    )
                }
            },
            id="shapes_2_2_2_2",
        ),
    ],
)
def test_spacetodepth_mode_crd(changes):
    """Regression test: SpaceToDepth ignores mode=CRD."""
    verify_spacetodepth_mode_crd(**changes)


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param(
            {
                "attrs": {"blocksize": 2},
                "inputs": {"input": np.arange(2, 10).astype("float32").reshape([1, 2, 2, 2])},
            },
            id="mode_left_out",
        ),
        pytest.param(
            {
                "attrs": {"blocksize": 2, "mode": "DCR"},
                "inputs": {"input": np.arange(2, 10).astype("float32").reshape([1, 2, 2, 2])},
            },
            id="mode_DCR",
        ),
    ],
)
def test_spacetodepth_mode_crd_neighbours(changes):
    """These were right before the fix."""
    verify_spacetodepth_mode_crd(**changes)
