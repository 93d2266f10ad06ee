"""Ways to take one mechanism out of a campaign. The product has no such switches."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from unittest.mock import patch

_BUCKETS, _WORKER = "fuzzer.triage.buckets", "fuzzer.campaign.worker"


def _with(target: str, value: Any) -> Callable[[], AbstractContextManager[object]]:
    return lambda: patch(target, value)


SWITCHES: dict[str, Callable[[], AbstractContextManager[object]]] = {
    "full": nullcontext,
    "no-back-off": _with(f"{_BUCKETS}.BACK_OFF", 1),
    "no-unusual": _with(f"{_BUCKETS}._unusual", lambda *_: []),
    "no-common-errors": _with("fuzzer.triage.signature._of_any_operator", lambda *_: []),
    "no-cures": _with("fuzzer.triage.job.try_cures", lambda diagnosis, *_: diagnosis),
    "no-shrinking": _with("fuzzer.triage.minimiser.shrink", lambda *_: None),
    "no-second-cause": _with("fuzzer.triage.job.MOST_CAUSES_A_CASE", 1),
    "no-yield": _with(f"{_WORKER}.feedback.Yields.favour", lambda *_: 1.0),
    "no-corpus": _with(f"{_WORKER}.corpus.Corpus.keep", lambda *_: None),
    "no-sweep": _with(f"{_WORKER}.sweep.Sweep.edits", lambda *_: []),
    "no-screening": _with(f"{_WORKER}.importer_walks.STEPS_A_TEST", 1),
    "no-novel-seeds": _with(f"{_WORKER}.importer_walks.NOVEL_SEED_SHARE", 0),
}
