from itertools import product

import numpy as np
import onnx
import pytest

from fuzzer.errors import UsageError
from fuzzer.graph.packing import restored, stored
from fuzzer.loading.files import case_paths, load_case, save_case
from storage.records import StoredCase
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


@pytest.mark.parametrize("write", [np.savez, np.savez_compressed])
@pytest.mark.slow
def test_damage_anywhere_in_an_npz_is_refused_or_changes_nothing(tmp_path, write):
    model, file = write_model(tmp_path / "m.onnxtxt", SUM), tmp_path / "in.npz"
    write(file, a=np.ones(2, "f4"), b=np.ones(2, "f4"))
    whole, right, outcomes = file.read_bytes(), load_case(model, file).digest, set()
    for position, mask in product(range(len(whole)), (1, 8, 255)):
        file.write_bytes(whole[:position] + bytes([whole[position] ^ mask]) + whole[position + 1 :])
        try:
            outcomes.add(load_case(model, file).digest)
        except UsageError as error:
            outcomes.add(str(error).partition(": ")[0])
    assert outcomes == {right, str(file)}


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
    assert restored(stored(original)).digest == original.digest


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
    with pytest.raises(UsageError, match="a case in the database refers to a file"):
        restored(StoredCase(model.SerializeToString(), b"", "default"))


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


def nested(depth):
    body = "r0 = Identity(x)"
    for level in range(depth):
        inner = f"then_branch = t () => (float r{level}) {{ {body} }}"
        other = f"else_branch = e () => (float e{level}) {{ e{level} = Identity(x) }}"
        body = f"r{level + 1} = If(c) <{inner}, {other}>"
    return model_text(f"(bool c, float x) => (float r{depth}) {{ {body} }}")


def doubling(levels):
    calls = (f"t = my.F{n + 1}(a) b = my.F{n + 1}(t)" for n in range(levels))
    return "\n".join(
        [
            '<ir_version: 8, opset_import: ["": 18, "my": 1]>',
            "g (float x) => (float y) { y = my.F0(x) }",
            *(
                f'<domain: "my", opset_import: ["": 18, "my": 1]> F{n} (a) => (b) {{ {body} }}'
                for n, body in enumerate([*calls, "b = Neg(a)"])
            ),
        ]
    )


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (nested(30), "nest deeper than the limit of 24"),
        (model_text("(" + "seq(" * 100_000), "nest deeper than the limit of 24"),
        (doubling(22), "4,194,304 nodes, and the limit is 100,000"),
        (doubling(1).replace("my.F1", "my.F0"), "nest deeper"),
        (model_text(SUM.replace("[2]", "[99999,99999]")), "9,999,800,001 elements"),
        (
            model_text("() => (float y) <float[65536,65536] c = {1}> { y = ReduceSum(c) }"),
            "limit is 1,073",
        ),
    ],
    ids=["bodies", "types", "functions", "recursion", "inputs", "constants"],
)
def test_a_model_past_a_limit_is_refused(tmp_path, text, problem):
    (tmp_path / "m.onnxtxt").write_text(text)
    with pytest.raises(UsageError, match=problem):
        load_case(tmp_path / "m.onnxtxt")


def test_a_model_within_the_limits_loads(tmp_path):
    for text, nodes in [(nested(24), 49), (doubling(8), 256)]:
        (tmp_path / "m.onnxtxt").write_text(text)
        assert load_case(tmp_path / "m.onnxtxt").node_count == nodes


def test_too_many_bytes_are_refused_before_they_are_read(tmp_path):
    model = weighted()
    onnx.external_data_helper.set_external_data(model.graph.initializer[0], "huge.onnx")
    model.graph.initializer[0].ClearField("raw_data")
    (tmp_path / "m.onnx").write_bytes(model.SerializeToString())
    with (tmp_path / "huge.onnx").open("wb") as sparse:
        sparse.truncate(3 << 30)
    for name in ("huge.onnx", "m.onnx"):
        with pytest.raises(UsageError, match=r"has 3,221,225,\d+ bytes, and the limit is"):
            load_case(tmp_path / name)


def test_external_weights_behind_a_link_to_elsewhere_are_refused(tmp_path):
    (tmp_path / "inner").mkdir()
    onnx.save(
        weighted(),
        tmp_path / "inner/m.onnx",
        save_as_external_data=True,
        size_threshold=0,
        location="w",
    )
    (tmp_path / "inner/w").rename(tmp_path / "secret")
    (tmp_path / "inner/w").symlink_to(tmp_path / "secret")
    with pytest.raises(UsageError, match=r"m\.onnx: .*link"):
        load_case(tmp_path / "inner/m.onnx")


@pytest.mark.parametrize("node", ["Relu(x)", "Gemm(x, x)"])
def test_a_model_that_is_newer_than_the_oracle_is_lowered(tmp_path, tester, node):
    text = model_text(f"(float[2,2] x) => (float[2,2] y) {{ y = {node} }}", opset=29)
    (tmp_path / "m.onnxtxt").write_text(text.replace("ir_version: 8", "ir_version: 99"))
    loaded = load_case(tmp_path / "m.onnxtxt")
    assert (loaded.opset, tester.test(loaded)) == (28, [])


@pytest.mark.parametrize(
    ("node", "opset", "named"),
    [
        ("Log1p(r)", 29, "Log1p"),
        ('ScatterElements<reduction = "mean">(r, i, r)', 29, "ScatterElements"),
        ("Neg(r)", 99, "Relu, Neg"),
    ],
)
def test_what_cannot_be_lowered_is_named(tmp_path, node, opset, named):
    graph = f"(float[2] x, int64[2] i) => (float[2] y) {{ r = Relu(x) y = {node} }}"
    with pytest.raises(UsageError, match=f": {named} at opset {opset} cannot be lowered to 28"):
        load_case(write_model(tmp_path / "m.onnxtxt", graph, opset))


def test_names_in_any_script_and_missing_shapes_run(tmp_path, tester):
    graph = (
        '(float[n,?] "入力 1", float[] "a/b:0") => (float[] "ü") { "ü" = Add("入力 1", "a/b:0") }'
    )
    path = tmp_path / "модель 1.ONNX"
    path.write_bytes(onnx.parser.parse_model(model_text(graph)).SerializeToString())
    assert tester.oracle.accept(load_case(path))


def test_a_missing_rank_is_the_datas_or_one_that_fits(tmp_path, tester):
    graph = "(float[] x) => (float[-1,?,?,?] y) { y = MaxPool<kernel_shape = [1, 1]>(x) }"
    path = write_model(tmp_path / "m.onnxtxt", graph)
    assert tester.oracle.accept(load_case(path)).expected[0][0].shape == (2, 2, 2, 2)
    np.savez(tmp_path / "in.npz", x=np.ones((1, 1, 3, 5), "f4"))
    assert tester.oracle.accept(load_case(path, tmp_path / "in.npz")).expected[0][0].size == 15
