"""How the verbs reach the TVM under test."""

from pathlib import Path

from fuzzer.api._access import AnyPath
from fuzzer.campaign.observer import Observer
from fuzzer.execute.engines import Engines
from fuzzer.patching.diff import Patch, read_patch


def patch_in(file: AnyPath | None, observer: Observer | None) -> Patch | None:
    patch = None if file is None else read_patch(Path(file))
    if patch and observer:
        if patch.skipped:
            observer.note(f"skipped, as no part of TVM's Python: {', '.join(patch.skipped)}")
        for change in patch.moved_in:
            observer.note(
                f"skipped, as this TVM lacks {change.old} and the patch uses it nowhere: "
                f"{change.new}"
            )
    return patch


def started(python: AnyPath | None, patch: AnyPath | None, observer: Observer | None) -> Engines:
    return Engines(python, patch=patch_in(patch, observer))
