"""A TVM that is links to an installed one, but for a few files."""

import os
import shlex
import shutil
from collections.abc import Mapping
from pathlib import Path


def python_with_sources(python: str, tvm: Path, sources: Mapping[Path, str], folder: Path) -> Path:
    """A script that runs `python` with such a copy of its package `tvm`."""
    shutil.copytree(tvm, folder / "tvm", copy_function=os.symlink)
    for file, source in sources.items():
        copy = folder / "tvm" / file.relative_to(tvm)
        copy.unlink()
        copy.write_text(source, encoding="utf-8")
    script, path, real = folder / "python", shlex.quote(str(folder)), shlex.quote(python)
    script.write_text(f'#!/bin/sh\nPYTHONPATH={path} exec {real} "$@"\n', encoding="utf-8")
    script.chmod(0o755)
    return script
