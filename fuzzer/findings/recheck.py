"""Replay a finding on another TVM."""

from collections.abc import Sequence
from pathlib import Path

from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines, find_python
from fuzzer.graph.case import Case
from fuzzer.graph.packing import restored
from fuzzer.judge.messages import gist
from fuzzer.judge.tester import Tester
from fuzzer.vocabulary import Symptom
from storage import replays, signatures
from storage.database import Database
from storage.records import Finding, Replay, TvmBuild


def replay_all(
    chosen: Sequence[Finding], pythons: Sequence[str | Path | None], db: Database
) -> list[TvmBuild]:
    """Record how each finding does on each Python's TVM, and return those TVMs."""
    tvms = []
    for python in [find_python(each) for each in pythons]:
        with Engines(python) as engines:
            tvms.append(engines.tvm.identity)
            for finding in chosen:
                with db.reading() as transaction:
                    case = restored(signatures.lead_exhibit(transaction, finding.id).smallest)
                result = _replay(finding, case, engines)
                with db.writing() as transaction:
                    replays.put(transaction, finding.id, result)
    return tvms


def _replay(finding: Finding, case: Case, engines: Engines) -> Replay:
    failures = Tester(engines, TvmPath.FRESH).test(case)
    if failures is None:
        raise MutagraphError(f"this ONNX Runtime rejects the case of finding {finding.id}")
    own = finding.evidence
    for failure in failures:
        # Line numbers differ between versions, so errors go by their text.
        is_same_error = gist(failure.message or "") == gist(own.message or "")
        if failure.symptom == own.symptom and (is_same_error or own.symptom == Symptom.CRASH):
            return Replay(engines.tvm.identity, failure.symptom, is_same_failure=True)
    return Replay(engines.tvm.identity, failures[0].symptom if failures else None, False)
