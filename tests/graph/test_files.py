import numpy as np
import onnx
import pytest

from fuzzer.errors import UsageError
from fuzzer.graph.case import Case
from fuzzer.graph.files import case_paths, load_case, save_case
from tests.support import SUM, case, model_text, write_model

BINARY = case(SUM).model


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("missing.onnx", None, "No such file"),
        ("empty.onnx", b"", "the file is empty"),
        ("cut.onnx", BINARY[:-9], "truncated"),
        ("cut_at_a_field.onnx", BINARY[:2], "truncated"),
        ("picture.onnx", b"\x89PNG\r\n\x1a\n" + bytes(range(200)), "not an ONNX model"),
        ("text.onnx", model_text(SUM).encode(), "text needs .onnxtxt"),
        ("prose.onnxtxt", b"Dear reader", "not ONNX text"),
        ("cut.onnxtxt", model_text(SUM).encode()[:-9], "line: 2"),
        ("wide.onnxtxt", model_text(SUM).encode("utf-16"), "save it as UTF-8"),
        ("other.onnxtxt", model_text(SUM.replace("Sum", "my.Sum")).encode(), "'my.Sum' is not"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_it_and_the_cause(tmp_path, name, content, problem):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UsageError, match=f"{name}: .*{problem}") as caught:
        load_case(tmp_path / name)
    assert "\n" not in str(caught.value)


def test_text_as_windows_saves_it_gives_the_same_case(tmp_path):
    path = tmp_path / "MODEL.ONNXTXT"
    path.write_text(model_text(SUM), encoding="utf-8-sig", newline="\r\n")
    assert load_case(path).digest == load_case(tmp_path).digest == case(SUM).digest


@pytest.mark.parametrize(
    ("arrays", "problem"),
    [
        ({"a": np.ones(2, "f4")}, "no data for input 'b'"),
        ({"a": np.ones(2, "f4"), "b": np.ones(2, "f4"), "c": 1}, "has no input 'c'"),
        ({"a": np.ones(2, "f4"), "b": np.ones(2)}, "'b' is float64, but the model takes float32"),
        ({"a": np.ones(2, "f4"), "b": np.ones(3, "f4")}, r"shape \[3\], but the model takes \[2\]"),
        ({"a": np.array([{}]), "b": 1}, "Object arrays cannot be loaded"),
    ],
)
def test_inputs_that_do_not_fit_are_refused(tmp_path, arrays, problem):
    np.savez(tmp_path / "in.npz", **arrays)
    with pytest.raises(UsageError, match=f"in.npz: .*{problem}"):
        load_case(write_model(tmp_path / "m.onnxtxt", SUM), tmp_path / "in.npz")


def test_a_symbol_has_one_size_in_all_inputs(tmp_path):
    np.savez(tmp_path / "in.npz", a=np.ones(2, "f4"), b=np.ones(3, "f4"))
    with pytest.raises(UsageError, match=r"'b' has shape \[3\], but the model takes \[2\]"):
        load_case(
            write_model(tmp_path / "m.onnxtxt", SUM.replace("[2]", "[n]")), tmp_path / "in.npz"
        )


def test_a_saved_case_loads_whole_with_more_than_ten_inputs(tmp_path):
    names = [f"x{i}" for i in range(12)]
    declared = ", ".join(f"bfloat16[1] {name}" for name in names)
    graph = f"({declared}) => (bfloat16[12] y) {{ y = Concat<axis = 0>({', '.join(names)}) }}"
    original = case(graph, **{name: [i] for i, name in enumerate(names)})
    save_case(original, tmp_path)
    assert load_case(tmp_path).digest == original.digest
    assert Case.unpack(original.model, original.packed_inputs, "default").digest == original.digest


def weighted():
    model = onnx.parser.parse_model(model_text(SUM))
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.float32([5, 6]), "b"))
    return model


def test_external_weights_are_inlined_and_are_no_inputs(tmp_path):
    onnx.save(weighted(), tmp_path / "m.onnx", save_as_external_data=True, size_threshold=0)
    loaded = load_case(tmp_path / "m.onnx")
    assert list(loaded.input_sets[0]) == ["a"]
    assert loaded.data(loaded.values["b"]).tolist() == [5, 6]


def test_external_weights_outside_the_models_folder_are_refused(tmp_path):
    model = weighted()
    (tmp_path / "secret").write_bytes(bytes(8))
    onnx.external_data_helper.set_external_data(model.graph.initializer[0], "../secret")
    model.graph.initializer[0].ClearField("raw_data")
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner/m.onnx").write_bytes(model.SerializeToString())
    with pytest.raises(UsageError, match=r"m\.onnx: .*secret"):
        load_case(tmp_path / "inner/m.onnx")


def test_local_functions_are_inlined(tmp_path):
    path = tmp_path / "m.onnxtxt"
    path.write_text(
        """<ir_version: 8, opset_import: ["": 18, "my": 1]>
        g (float[2] x) => (float[2] y) { y = my.Relu(x) }
        <domain: "my", opset_import: ["": 18]> Relu (a) => (b) { b = Neg(a) }"""
    )
    assert load_case(path).operators == ["Neg"]


def test_a_folder_holds_files_and_case_folders_at_any_depth(tmp_path):
    for name in ("a.onnxtxt", "deep/b.ONNXTXT", "deep/case/model.onnxtxt", "notes.txt"):
        write_model(tmp_path / name, SUM)
    found = [str(path.relative_to(tmp_path)) for path in case_paths(tmp_path)]
    assert found == ["a.onnxtxt", "deep/b.ONNXTXT", "deep/case"]
