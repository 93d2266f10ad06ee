import subprocess
import sys
from pathlib import Path

import pytest

from fuzzer.errors import UsageError
from fuzzer.execute.engines import Engines
from fuzzer.patching.applying import patched_sources
from fuzzer.patching.diff import read_patch
from fuzzer.patching.linked_copy import package_of
from tests import planting
from tests.support import wait_until

SOURCE = "a = 1\n\nb = 2\nc = 3\n"
PATCHED = {"m.py": "a = 1\n\nb = 5\nc = 3\n"}


def diff(path="python/tvm/m.py", hunk="@@ -1,4 +1,4 @@\n a = 1\n \n-b = 2\n+b = 5\n c = 3\n"):
    return f"diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n{hunk}"


@pytest.fixture
def applied(tmp_path):
    def apply(content, source=SOURCE):
        (tmp_path / "m.py").write_text(source)
        (tmp_path / "p").write_bytes(content if isinstance(content, bytes) else content.encode())
        return patched_sources(read_patch(tmp_path / "p"), tmp_path)

    return apply


@pytest.mark.parametrize(
    "content",
    [
        diff(),
        diff().replace("\n", "\r\n"),
        "\ufeff" + diff(),
        diff().replace("\n \n", "\n\n"),
        diff().removesuffix("\n"),
        diff().replace("m.py\n", "m.py \n"),
        diff().replace(" a/", " ").replace(" b/", " "),
        diff("tvm/m.py"),
        diff(hunk="@@ -3 +3 @@\n-b = 2\n+b = 5\n"),
        diff(hunk="@@ -73 +73 @@\n-b = 2\n+b = 5\n"),
        f"From 1a2b\nSubject: [PATCH] Fix\n\n---\n m.py | 2 +-\n\n{diff()}-- \n2.39.5\n\n",
        diff("tests/cpp/a.cc") + diff() + diff("docs/conf.py") + diff(".github/ci.yml"),
        diff().replace("+b = 5", "+b = 4") + diff().replace("-b = 2", "-b = 4"),
    ],
)
def test_a_diff_applies_however_it_was_saved(applied, content):
    assert applied(content) == PATCHED


def test_a_hunk_that_matches_twice_goes_to_the_nearer_place(applied):
    hunk = "@@ -6 +6 @@\n-b = 2\n+b = 5\n"
    assert applied(diff(hunk=hunk), SOURCE * 2) == {"m.py": SOURCE + PATCHED["m.py"]}


def test_files_are_added_deleted_and_renamed(applied):
    added = "--- /dev/null\n+++ b/python/tvm/new/n.py\n@@ -0,0 +1 @@\n+n = 1\n"
    renamed = "diff --git a/python/tvm/m.py b/python/tvm/o.py\nsimilarity index 100%\n"
    assert applied(added + renamed) == {"new/n.py": "n = 1\n", "m.py": None, "o.py": SOURCE}


def test_a_patch_of_docs_alone_changes_nothing(applied):
    assert applied(diff("README.md")) == {}


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (diff() + diff("src/relax/op/nn/pooling.cc"), "pooling.cc needs a new build of TVM"),
        (diff("python/tvm/../../../etc/m.py"), "leaves TVM's tree"),
        ("--- /python/tvm/m.py\n+++ /python/tvm/m.py\n@@ -1 +1 @@\n-a\n+b\n", "leaves TVM's tree"),
        (diff("relax/m.py"), "is not below python/tvm/"),
        (diff("python/tvm/gone.py"), "gone.py: this TVM has no such file"),
        (diff().replace("-b = 2", "-b = 7"), "hunk 1, at line 1, does not match"),
        (diff().replace("-b = 2\n+b = 5", "-b = 7\n+b = 2"), "is in this TVM already"),
        (diff().replace("+b = 5", "+b = ("), "leaves python/tvm/m.py broken"),
        (diff().removesuffix(" c = 3\n"), "the diff is damaged"),
        (diff().encode("utf-16"), "not UTF-8"),
        ("", "holds no unified diff"),
        pytest.param("x" * (9 << 20), "bytes at most", id="huge"),
    ],
)
def test_a_bad_patch_is_refused_with_its_cause(applied, content, problem):
    with pytest.raises(UsageError, match=problem):
        applied(content)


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


def test_a_patched_tvm_that_cannot_start_is_named_by_its_patch(tmp_path):
    edit = ("import math", "import math", "import no_such_module")
    patch = read_patch(planting.write_patch(tmp_path / "ruin.diff", edit))
    with Engines(patch=patch) as engines, pytest.raises(UsageError) as raised:
        engines.tvm.sandbox.wait_until_ready()
    assert str(raised.value).startswith(f"{sys.executable} with {patch.name} cannot run TVM: ")
    assert "no_such_module" in str(raised.value)
