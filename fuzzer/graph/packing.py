"""A case as the database keeps it: ONNX protobuf, which loses no dtype and runs no code."""

import onnx

from fuzzer.errors import UsageError
from fuzzer.graph.bounds import constants
from fuzzer.graph.case import Case
from fuzzer.graph.spellings import plainly_spelt
from fuzzer.recipes.parsing import parse_recipe
from fuzzer.vocabulary import Pipeline
from storage.records import StoredCase


def stored(case: Case) -> StoredCase:
    return StoredCase(case.model, case.packed_inputs, case.pipeline, case.recipe.text)


def restored(case: StoredCase) -> Case:
    proto = onnx.ModelProto.FromString(case.model)
    feeds = onnx.SequenceProto.FromString(case.inputs).sequence_values
    tensors = [*constants(proto), *(tensor for feed in feeds for tensor in feed.tensor_values)]
    if any(tensor.data_location == onnx.TensorProto.EXTERNAL for tensor in tensors):
        raise UsageError("a case in the database refers to a file, which none of ours does")
    names = [value.name for value in plainly_spelt(proto).graph.input]
    input_sets = tuple(
        dict(zip(names, map(onnx.numpy_helper.to_array, feed.tensor_values), strict=True))
        for feed in feeds
    )
    try:
        return Case(case.model, input_sets, Pipeline(case.pipeline), parse_recipe(case.recipe))
    except ValueError as error:  # the file may be somebody else's
        raise UsageError(f"a case in the database cannot be built: {error}") from error
