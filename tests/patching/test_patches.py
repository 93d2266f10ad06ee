"""Diffs as git writes them in a checkout, applied to an install of the same version."""

import os
import py_compile
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fuzzer.errors import MutagraphError, UsageError
from fuzzer.execute.engines import Engines
from fuzzer.patching.applying import patched_sources
from fuzzer.patching.diff import read_patch
from fuzzer.patching.linked_copy import package_of, python_with_sources
from tests import planting
from tests.support import wait_until

SOURCE = "a = 1\n\nb = 2\nc = 3\n"
PATCHED = {"m.py": "a = 1\n\nb = 5\nc = 3\n"}
HELPER = "".join(f"helper_{number} = {number}\n" for number in range(20))
M = "python/tvm/m.py"


class Checkout:
    """Its first commit is what is installed."""

    def __init__(self, folder):
        self.root, self.install, self.file = folder / "tvm", folder / "site/tvm", folder / "p.diff"
        self.write({M: SOURCE, "python/tvm/relax/r.py": "r = 1\n", "tests/helper.py": HELPER})
        self.write({"python/tvm/twice.py": SOURCE * 2, "README.md": "TVM\n"})
        shutil.copytree(self.root / "python/tvm", self.install)
        self.git("init", "--initial-branch=main")
        self.commit()
        self.git("tag", "base")

    def git(self, *arguments):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        plain = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
        return subprocess.check_output(["git", *who, *arguments], cwd=self.root, env=plain)

    def write(self, files):
        """None deletes a file, and a path makes it a link."""
        for name, content in files.items():
            (file := self.root / name).parent.mkdir(parents=True, exist_ok=True)
            file.unlink(missing_ok=True)
            if isinstance(content, Path):
                file.symlink_to(content)
            elif content is not None:
                file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "-m", "Change it")

    def diff(self, files, *options):
        self.commit(files)
        return self.git("diff", *options, "base")

    def applied(self, diff):
        self.file.write_bytes(diff)
        installed = {file: file.read_bytes() for file in self.install.rglob("*.py")}
        try:
            return patched_sources(read_patch(self.file), self.install)
        finally:
            assert {file: file.read_bytes() for file in self.install.rglob("*.py")} == installed


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


FIX = {M: PATCHED["m.py"]}
OTHER_FILES = {
    "a rename within the tests": {"tests/helper.py": None, "tests/python/helper.py": HELPER},
    "a rename from the tests": {"tests/helper.py": None, "apps/helper.py": HELPER + "x = 1\n"},
    "a test that moves into the package": {
        "tests/helper.py": None,
        "python/tvm/testing/helper.py": HELPER + "x = 1\n",
    },
    "quoted names": {'tests/a "b"\tc.py': "x = 1\n", "docs/größe und maß.rst": "x\n"},
    "Latin-1": {"tests/test_old.py": "# café\n".encode("latin-1")},
    "CRLF": {"tests/run.bat": "one\r\ntwo\r\n"},
    "a binary file": {"tests/model.onnx": bytes(range(256))},
    "a link": {"tests/link.py": Path("helper.py")},
    "tests in C++": {"tests/cpp/a.cc": "int a;\n"},
    "CI": {".github/workflows/main.yml": "on: push\n", "ci/scripts/bot.py": "x = 1\n"},
    "docs": {"README.md": "Apache TVM\n", "docs/conf.py": "x = 1\n"},
}


@pytest.mark.parametrize("others", OTHER_FILES.values(), ids=OTHER_FILES)
def test_other_files_are_skipped_alone_and_beside_a_fix(checkout, others):
    assert checkout.applied(checkout.diff(others)) == {}
    for options in ([], ["--binary"], ["--no-prefix"]):
        assert checkout.applied(checkout.diff(FIX, *options)) == PATCHED


@pytest.mark.parametrize(
    "options",
    [["-U0"], ["--relative=python"], ["--stat", "-p"], ["--src-prefix=old/", "--dst-prefix=new/"]],
)
def test_a_diff_applies_however_it_was_made(checkout, options):
    assert checkout.applied(checkout.diff(FIX, *options)) == PATCHED


@pytest.mark.parametrize(
    "saved",
    [
        lambda diff: diff.replace(b"\n", b"\r\n"),
        lambda diff: "\ufeff".encode() + diff,
        lambda diff: diff.replace(b"\n \n", b"\n\n"),
        lambda diff: diff.removesuffix(b"\n"),
        lambda diff: diff.replace(b"\n", b" \n"),
        lambda diff: diff.replace(b"-1,4 +1,4", b"-73,4 +73,4"),
        lambda diff: diff[diff.index(b"--- a/") :],
        lambda diff: diff.replace(b"+b = 5", b"+b = 4") + diff.replace(b"-b = 2", b"-b = 4"),
    ],
)
def test_a_diff_applies_however_it_was_saved(checkout, saved):
    assert checkout.applied(saved(checkout.diff(FIX))) == PATCHED


def test_a_hunk_that_matches_twice_goes_to_the_nearer_place(checkout):
    second = SOURCE + PATCHED["m.py"]
    diff = checkout.diff({"python/tvm/twice.py": second}, "-U0")
    assert checkout.applied(diff.replace(b"-7 +7", b"-6 +6")) == {"twice.py": second}


@pytest.mark.parametrize(
    ("files", "sources"),
    [
        ({"python/tvm/new/größe [1].py": "n = 1\n"}, {"new/größe [1].py": "n = 1\n"}),
        ({"python/tvm/new/__init__.py": ""}, {"new/__init__.py": ""}),
        ({M: None}, {"m.py": None}),
        ({M: None, "python/tvm/o.py": SOURCE}, {"m.py": None, "o.py": SOURCE}),
        ({M: None, "tests/m.py": SOURCE}, {"m.py": None}),
        ({"python/tvm/o.py": SOURCE}, {"o.py": SOURCE}),
        ({**FIX, "python/tvm/o.py": SOURCE}, {**PATCHED, "o.py": SOURCE}),
        ({"tests/m.py": SOURCE}, {}),
        ({"python/tvm/o.py": Path("relax/r.py")}, {"o.py": "r = 1\n"}),
        ({**FIX, "python/tvm/o.py": Path("m.py")}, {**PATCHED, "o.py": PATCHED["m.py"]}),
        ({M: Path("relax/r.py")}, {"m.py": "r = 1\n"}),
    ],
)
def test_files_are_added_deleted_renamed_copied_and_linked(checkout, files, sources):
    assert checkout.applied(checkout.diff(files, "-C", "--find-copies-harder")) == sources


def test_a_change_of_mode_changes_no_source_and_no_installed_file(checkout):
    (checkout.root / M).chmod(0o755)
    assert checkout.applied(checkout.diff({})) == {}
    assert not os.access(checkout.install / "m.py", os.X_OK)
    (checkout.root / M).write_text(PATCHED["m.py"])
    assert checkout.applied(checkout.diff({})) == PATCHED


def test_each_commit_of_a_series_builds_on_the_last(checkout):
    checkout.commit({**FIX, "python/tvm/short_lived.py": "s = 1\n"})
    checkout.commit({"README.md": "Apache TVM\n"})
    checkout.commit({M: None, "python/tvm/o.py": FIX[M], "python/tvm/short_lived.py": None})
    series = checkout.git("format-patch", "--stdout", "--cover-letter", "base")
    assert checkout.applied(series) == {"m.py": None, "o.py": FIX[M]}


def test_the_users_git_has_no_say(checkout, tmp_path, monkeypatch):
    """Under this setting, git would match a line with other spaces in it."""
    diff, settings = checkout.diff({M: SOURCE + "d = 4\n"}), "[apply]\nignoreWhitespace = change\n"
    for file in (tmp_path / ".gitconfig", checkout.root / ".git/config"):
        file.write_text(settings)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'apply.ignoreWhitespace=change'")
    monkeypatch.setenv("GIT_WORK_TREE", str(checkout.root))
    monkeypatch.setattr("tempfile.tempdir", str(checkout.root / "tests"))
    monkeypatch.chdir(checkout.root / "tests")
    assert checkout.applied(diff) == {"m.py": SOURCE + "d = 4\n"}
    with pytest.raises(UsageError, match="does not apply"):
        checkout.applied(diff.replace(b" b = 2", b" b   = 2"))


def test_an_install_of_links_is_not_written_through(checkout, tmp_path):
    (checkout.install / "m.py").rename(store := tmp_path / "store")
    (checkout.install / "m.py").symlink_to(store)
    sources = checkout.applied(checkout.diff(FIX))
    python_with_sources(sys.executable, checkout.install, sources, tmp_path / "copy")
    assert (tmp_path / "copy" / M).read_text() == FIX[M]
    assert store.read_text() == SOURCE


def test_the_installs_bytecode_does_not_hide_the_patch(checkout, tmp_path):
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(checkout.install / "m.py", invalidation_mode=unchecked)
    sources = {**PATCHED, "__init__.py": ""}
    python = python_with_sources(sys.executable, checkout.install, sources, tmp_path / "copy")
    assert subprocess.check_output([python, "-Pc", "import tvm.m; print(tvm.m.b)"]) == b"5\n"


def test_without_git_the_error_says_so(checkout, tmp_path, monkeypatch):
    diff = checkout.diff(FIX)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MutagraphError, match="--patch needs git"):
        checkout.applied(diff)


@pytest.mark.parametrize(
    ("files", "options", "problem"),
    [
        ({**FIX, "src/relax/pooling.cc": "int a;\n"}, [], "pooling.cc needs a new build of TVM"),
        ({"3rdparty/tvm-ffi": "another commit\n"}, [], "tvm-ffi needs a new build of TVM"),
        ({"python/tvm/relax/r.py": "r = 2\n"}, ["--relative=python/tvm"], "not below python/tvm/"),
        ({"python/tvm/relax/r.py": "r = 2\n"}, ["--relative=python/tvm/relax"], "not below"),
        ({M: "b = (\n"}, [], "leaves python/tvm/m.py broken"),
        ({"python/tvm/o.py": Path("../../tests/helper.py")}, [], "o.py a link to no file of TVM's"),
        (
            {"tests/helper.py": None, "python/tvm/helper.py": HELPER, M: "from . import helper\n"},
            [],
            "from tests/helper.py, whose text .* `git diff --no-renames`",
        ),
        (FIX, ["--color"], "holds no unified diff"),
        (FIX, ["--stat"], "holds no unified diff"),
        ({}, [], "holds no unified diff"),
    ],
)
def test_a_change_that_cannot_be_applied_is_refused(checkout, files, options, problem):
    with pytest.raises(UsageError, match=problem):
        checkout.applied(checkout.diff(files, *options))


@pytest.mark.parametrize(
    ("spoilt", "problem"),
    [
        (lambda diff: diff.replace(b"tvm/", b"tvm/../../../etc/"), "leaves TVM's tree"),
        (lambda _: b"--- /tvm/m.py\n+++ /tvm/m.py\n@@ -1 +1 @@\n-a\n+b\n", "leaves TVM's tree"),
        (lambda diff: diff.replace(b"m.py", b"gone.py"), "gone.py: No such file"),
        (lambda diff: diff.replace(b"-b = 2", b"-b = 7"), "m.py:1; make the diff against the"),
        (lambda diff: diff.replace(b"-b = 2\n+b = 5", b"-b = 7\n+b = 2"), "in this TVM already"),
        (lambda diff: diff.removesuffix(b" c = 3\n"), "the diff is damaged"),
        (lambda diff: diff.decode().encode("utf-16"), "not UTF-8"),
        (lambda diff: diff.ljust(9 << 20), "bytes at most"),
    ],
)
def test_a_bad_patch_is_refused_with_its_cause(checkout, spoilt, problem):
    with pytest.raises(UsageError, match=problem):
        checkout.applied(spoilt(checkout.diff(FIX)))


def test_a_python_is_asked_for_the_tvm_that_its_children_import(checkout, tmp_path, monkeypatch):
    (checkout.install / "__init__.py").touch()
    (tmp_path / "tvm.py").touch()
    monkeypatch.chdir(tmp_path)
    assert package_of(sys.executable) == planting.INSTALLED
    monkeypatch.setenv("PYTHONPATH", "site")
    assert package_of(sys.executable) == checkout.install


def test_the_copy_is_private_and_goes_even_if_its_process_is_killed(tmp_path):
    patch = planting.write_patch(tmp_path / "p", ("class Tan(", "op.tan(", "op.sin("))
    before = (planting.INSTALLED / planting.IMPORTER).read_bytes()
    program = (
        "import sys; from pathlib import Path; from fuzzer.patching import diff, linked_copy\n"
        "patch = diff.read_patch(Path(sys.argv[1]))\n"
        "with linked_copy.patched_python(sys.executable, patch) as p:\n"
        "    print(p, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program, patch], **pipes) as owner:
        python = owner.stdout.readline().strip()
        copy = (package_of(python) / planting.IMPORTER).read_bytes()
        owner.kill()
    assert copy.count(b"op.sin(") == before.count(b"op.sin(") + 1
    assert (planting.INSTALLED / planting.IMPORTER).read_bytes() == before
    wait_until(lambda: not Path(python).parent.exists())


@pytest.mark.slow
def test_a_patched_tvm_that_cannot_start_is_named_by_its_patch(tmp_path):
    edit = ("import math", "import math", "import no_such_module")
    patch = read_patch(planting.write_patch(tmp_path / "ruin.diff", edit))
    with Engines(patch=patch) as engines, pytest.raises(UsageError) as raised:
        engines.tvm.sandbox.wait_until_ready()
    assert str(raised.value).startswith(f"{sys.executable} with {patch.name} cannot run TVM: ")
    assert "no_such_module" in str(raised.value)
