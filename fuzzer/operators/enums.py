"""The values of string attributes, which the schemas give only in prose."""

import re

from onnx.defs import OpSchema

# Every value that some operator, in some version, gives an attribute of this name.
_BY_NAME = {
    "approximate": "none tanh",
    "auto_pad": "NOTSET SAME_UPPER SAME_LOWER VALID",
    "coordinate_transformation_mode": (
        "half_pixel half_pixel_symmetric pytorch_half_pixel align_corners asymmetric "
        "tf_half_pixel_for_nn tf_crop_and_resize output_half_pixel"
    ),
    "direction": "LEFT RIGHT forward reverse bidirectional",
    "keep_aspect_ratio_policy": "stretch not_larger not_smaller",
    "mode": "nearest linear cubic constant reflect edge wrap DCR CRD avg max",
    "nearest_mode": "round_prefer_floor round_prefer_ceil floor ceil",
    "padding_mode": "zeros border reflection",
    "reduction": "none add mul max min mean sum",
    "round_mode": "up down nearest",
}

_BY_VERSION = {("GridSample", 16, "mode"): "bilinear nearest bicubic"}


def enum_values(schema: OpSchema, attribute: str) -> list[str]:
    """The values that this version of the operator documents. ONNX Runtime accepts more."""
    if spelled := _BY_VERSION.get((schema.name, schema.since_version, attribute)):
        return spelled.split()
    words = set(re.findall(r"\w+", schema.attributes[attribute].description))
    return [value for value in _BY_NAME.get(attribute, "").split() if value in words]
