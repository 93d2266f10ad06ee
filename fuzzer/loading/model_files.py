"""Read a model file, in any of ONNX's forms, with its external data."""

from pathlib import Path

import onnx
import onnx.parser
from google.protobuf import json_format, text_format
from google.protobuf.message import DecodeError
from onnx.external_data_helper import load_external_data_for_tensor, uses_external_data

from fuzzer.errors import first_line
from fuzzer.graph import bounds

# Those that are looked for in a folder. A file that is named may also end in .json, or otherwise.
MODEL_SUFFIXES = (".onnx", ".onnxtxt", ".onnxtext", ".textproto", ".txtpb", ".onnxjson")
_LFS_POINTER = b"version https://git-lfs."


def read_model(file: Path) -> onnx.ModelProto:
    size = file.stat().st_size
    if size == 0:
        raise ValueError("the file is empty")
    bounds.check_bytes(size)
    _refuse_a_pointer(file, "it")
    form = onnx.serialization.registry.get_format_from_file_extension(file.suffix.lower())
    model = _parse_binary(file) if form in (None, "protobuf") else _parse_text(file, str(form))
    if not (model.graph.output and model.opset_import):
        raise ValueError("not a whole ONNX model: it has no outputs or no opset; is it truncated?")
    bounds.check_model(model, file)
    # Given bytes, ONNX Runtime would look for external data in the working directory.
    for tensor in filter(uses_external_data, bounds.constants(model)):
        _load_external_data(tensor, file)
    return model


def _refuse_a_pointer(file: Path, subject: str) -> None:
    with file.open("rb") as stream:
        if stream.read(len(_LFS_POINTER)) == _LFS_POINTER:
            raise ValueError(f"{subject} is a Git LFS pointer, not the file; run `git lfs pull`")


def _load_external_data(tensor: onnx.TensorProto, model_file: Path) -> None:
    """ONNX refuses links. A model that is itself a link may use those that end beside its target.

    That is how Hugging Face's cache holds a model: its files are links into one folder of blobs.
    """
    folder, blobs = model_file.parent, model_file.resolve().parent
    for entry in (each for each in tensor.external_data if each.key == "location"):
        named = Path(entry.value)
        data_file = model_file.parent / named
        if named.is_absolute() or ".." in named.parts or not data_file.is_file():
            break  # ONNX says what is wrong with it
        are_links = model_file.is_symlink() and data_file.is_symlink()
        if are_links and data_file.resolve().parent == blobs:
            folder, entry.value = blobs, data_file.resolve().name
        if (folder / entry.value).resolve().is_relative_to(folder.resolve()):
            _refuse_a_pointer(folder / entry.value, f"its external data {str(named)!r}")
    load_external_data_for_tensor(tensor, str(folder))
    tensor.data_location = onnx.TensorProto.DEFAULT
    tensor.ClearField("external_data")


def _parse_binary(file: Path) -> onnx.ModelProto:
    try:
        return onnx.load_model_from_string(file.read_bytes())
    except DecodeError:
        raise ValueError(
            "not an ONNX model, a truncated one, or one nested too deep (text needs .onnxtxt)"
        ) from None


def _parse_text(file: Path, form: str) -> onnx.ModelProto:
    try:
        text = file.read_text(encoding="utf-8-sig")
        if form != "onnxtxt":
            return onnx.load_model_from_string(text, form)
        bounds.check_text(text)
        return onnx.parser.parse_model(text)
    except UnicodeDecodeError:
        raise ValueError("not UTF-8 text; save it as UTF-8, or name a binary model .onnx") from None
    except onnx.parser.ParseError as error:
        message = error.args[0].decode() if isinstance(error.args[0], bytes) else str(error)
        place, *_, cause = message.strip().splitlines()
        raise ValueError(f"not ONNX text: {place} {cause}") from None
    except (text_format.ParseError, json_format.ParseError, RecursionError) as error:
        raise ValueError(f"not a model in ONNX's {form} form: {first_line(error)}") from None
