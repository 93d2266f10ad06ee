"""Replay a finding on another TVM."""

from collections.abc import Callable, Sequence
from pathlib import Path

from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines, find_python
from fuzzer.findings.history import State
from fuzzer.graph.case import Case
from fuzzer.graph.packing import restored
from fuzzer.judge.appearance import Appearance
from fuzzer.judge.failure import BOTH_ENGINES
from fuzzer.judge.tester import Tester
from storage import replays, signatures
from storage.database import Database
from storage.records import Finding, Replay, TvmBuild


def replay_all(
    chosen: Sequence[Finding],
    pythons: Sequence[str | Path | None],
    db: Database,
    progress: Callable[[str, int, int], None],
) -> list[TvmBuild]:
    """Record how each finding does on each Python's TVM, and return those TVMs."""
    tvms = []
    for python in [find_python(each) for each in pythons]:
        with Engines(python) as engines:
            tvms.append(engines.tvm.identity)
            for done, finding in enumerate(chosen):
                progress(f"Replaying on TVM {tvms[-1].version}", done, len(chosen))
                with db.reading() as transaction:
                    case = restored(signatures.lead_exhibit(transaction, finding.id).smallest)
                result = _replay(finding, case, engines)
                with db.writing() as transaction:
                    replays.put(transaction, finding.id, result)
    return tvms


def _replay(finding: Finding, case: Case, engines: Engines) -> Replay:
    if case.recipe.culprit in engines.tvm.missing_actions:
        return Replay(engines.tvm.identity, State.LACKS_THE_STEP, is_same_failure=False)
    failures = Tester(engines, TvmPath.FRESH, finding.evidence.identity == BOTH_ENGINES).test(case)
    if failures is None:
        raise MutagraphError(f"this ONNX Runtime rejects the case of finding {finding.id}")
    own, tvm = Appearance.on_any_build(finding.evidence), engines.tvm.identity
    if any(failure.appearance.is_same_as(own) for failure in failures):
        return Replay(tvm, finding.evidence.symptom, is_same_failure=True)
    return Replay(tvm, failures[0].symptom if failures else None, is_same_failure=False)
