import numpy as np
import onnx
import pytest

from fuzzer.errors import UsageError
from fuzzer.graph.packing import restored, stored
from fuzzer.report.source import array_code
from storage.records import StoredCase
from tests.support import case

GRAPH = "(float[2,70001] x) => (float[2,70001] y) { y = Relu(x) }"
REPEATING = np.resize(np.float32([[1, np.nan], [-0.0, 4], [5, 6]]), (70_001, 2)).T


def test_a_tensor_that_repeats_is_stored_and_written_as_one_period():
    packed = stored(case(GRAPH, x=REPEATING))
    assert len(packed.inputs) < 100
    assert restored(packed).feeds[0][0].tobytes() == REPEATING.tobytes()
    assert eval(str(array_code(REPEATING))).tobytes() == REPEATING.tobytes()


def test_one_cell_that_breaks_the_period_is_kept():
    data = REPEATING.copy()
    data[1, -1] = 9
    assert restored(stored(case(GRAPH, x=data))).feeds[0][0].tobytes() == data.tobytes()


@pytest.mark.parametrize("shape", ["2 99999999999", "2 1", "two", "6"])
def test_a_stored_shape_that_cannot_be_right_is_refused(shape):
    packed = stored(case(GRAPH, x=REPEATING))
    feeds = onnx.SequenceProto.FromString(packed.inputs)
    feeds.sequence_values[0].tensor_values[0].doc_string = shape
    with pytest.raises(UsageError, match="cannot be built"):
        restored(StoredCase(packed.model, feeds.SerializeToString(), "default"))
