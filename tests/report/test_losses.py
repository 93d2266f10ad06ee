"""No command overwrites or deletes what it did not write, or what has been edited since."""

from pathlib import Path

import pytest

from fuzzer import api
from fuzzer.errors import UsageError
from fuzzer.graph.packing import stored
from fuzzer.report.destination import Destination
from storage import incidents
from storage.database import Database
from storage.records import Incident
from storage.saving import save
from tests.support import SCATTER_ADD, unary, write_model

pytestmark = pytest.mark.slow


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def plant(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")
    return contents(folder)


@pytest.fixture
def status(db_copy, planted, tmp_path):
    """`status -o`, which is the cheapest command that writes a folder."""
    with Database(db_copy) as db, db.writing() as transaction:
        incident = Incident("own error", "KeyError", "", stored(unary("Abs")))
        incidents.add(transaction, planted.tvm.identity.build, [incident])
    return lambda: api.save_incidents(tmp_path / "out", db_copy)[0]


def test_shrink_leaves_a_folder_of_the_users_alone_and_replaces_its_own(tmp_path, planted_python):
    model, out = write_model(tmp_path / "m.onnxtxt", SCATTER_ADD), tmp_path / "out"
    theirs = plant(out / "m", "model.onnx", "recipe.json", "test_data_set_0/input_7.pb")
    [first] = api.shrink(model, out, python=planted_python)
    assert contents(out / "m") == theirs
    [again] = api.shrink(model, out, python=planted_python, all_blockers=True)
    assert (first.report, again.report) == (out / "m-2", out / "m-2/1")
    assert {each.name for each in first.report.iterdir()} == {".mutagraph", "1", "summary.md"}


def test_report_keeps_an_issue_that_has_been_edited(recorded, tmp_path, planted_python):
    [first] = api.report([3], tmp_path, recorded, planted_python)
    edited = plant(first.folder, "issue.md")
    [again] = api.report([3], tmp_path, recorded, planted_python)
    assert (contents(first.folder), again.folder) == (edited, tmp_path / "3-2")


def test_a_breakage_gets_a_folder_that_is_not_the_users(tmp_path):
    plant(tmp_path, "broke-1/issue.md", "broke-1-2-private/notes", "broke-1-3")
    assert Destination(tmp_path).named("broke-1") == tmp_path / "broke-1-4"


@pytest.mark.parametrize("name", ["incident.txt", "recipe.json", "test_data_set_0/input_1.pb"])
def test_a_folder_is_used_again_until_the_user_has_put_something_in_it(status, name):
    folder = status()
    plant(folder, "__pycache__/test_regression.pyc")
    (folder / "model.onnx").unlink()
    assert (status(), (folder / "model.onnx").exists()) == (folder, True)
    theirs = plant(folder, name)
    assert [status().name, status().name] == ["incident-1-2"] * 2
    assert contents(folder) == theirs


def test_an_empty_folder_in_the_way_costs_no_file(status, tmp_path):
    (tmp_path / "out/incident-1/incident.txt").mkdir(parents=True)
    assert (status() / "incident.txt").is_file()


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("incident-1", "."),
        ("incident-1", "gone"),
        ("incident-1/test_data_set_0", "."),
        ("incident-1/incident.txt.partial", "input_0.pb"),
        ("incident-1/.mutagraph", "input_0.pb"),
    ],
)
def test_no_link_is_followed_or_replaced(status, tmp_path, link, target):
    theirs = plant(tmp_path / "theirs", "input_0.pb", "model.onnx")
    (tmp_path / "out" / link).parent.mkdir(parents=True)
    (tmp_path / "out" / link).symlink_to(tmp_path / "theirs" / target)
    assert (status() / "incident.txt").is_file()
    assert (contents(tmp_path / "theirs"), (tmp_path / "out" / link).is_symlink()) == (theirs, True)


def test_saving_a_file_leaves_one_that_is_named_like_its_unfinished_copy(tmp_path):
    plant(tmp_path, "issue.md.partial")
    save(tmp_path / "issue.md", "ours")
    assert contents(tmp_path) == {"issue.md": b"ours", "issue.md.partial": b"mine"}


def test_what_is_edited_while_a_command_runs_is_kept(tmp_path):
    from fuzzer.report.written import write_folders

    write_folders(folder := tmp_path / "m", {"1/issue.md": b"one", "summary.md": b"1"}, {})
    plant(folder, "1/issue.md")
    write_folders(folder, files := {"1/issue.md": b"one", "summary.md": b"1, 2"}, {})
    edited = plant(folder, "summary.md")
    with pytest.raises(UsageError, match=r"summary\.md: Mutagraph did not write this"):
        write_folders(folder, {**files, "summary.md": b"1, 2, 3"}, {})
    assert (contents(folder), edited["1/issue.md"]) == (edited, b"mine")


def test_an_interrupted_write_leaves_no_stale_file_and_a_folder_that_is_still_ours(
    tmp_path, monkeypatch
):
    from fuzzer.report import written

    def interrupted(path, content):
        if path.name == "issue.md":
            raise KeyboardInterrupt
        save(path, content)

    folder, new = tmp_path / "1", {"repro.py": b"new", "issue.md": b"new"}
    written.write_folders(folder, {"issue.md": b"old", "a/b": b"old"}, {"model.onnx": b"old"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(written, "save", interrupted)
        written.write_folders(folder, new, {})
    assert b"old" not in contents(folder).values()
    assert Destination(tmp_path).named("1") == folder
    written.write_folders(folder, new, {})
    left = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*")}
    assert left == {"1", "1/.mutagraph", "1/repro.py", "1/issue.md"}


def test_a_model_does_not_take_the_name_of_another_models_private_folder(tmp_path):
    assert Destination(tmp_path).of_model(Path("m-private.onnx")) == tmp_path / "m-private-2"
