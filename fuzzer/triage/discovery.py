"""A new signature, with the case that shows it and where in TVM it shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from fuzzer.execute.compiler import Compiler, TvmPath
from fuzzer.execute.outcome import Fault
from fuzzer.graph.case import Case
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.messages import operator_frame, raising_frame
from fuzzer.triage.conditions import Condition
from fuzzer.triage.signature import Signature, telling_operator
from fuzzer.triage.titles import title


@dataclass(frozen=True)
class Discovery:
    signature: Signature
    title: str
    diagnosis: Diagnosis
    conditions: tuple[str, ...]
    original: Case
    is_shrunk: bool
    source: str | None  # the converter or kernel, as file:line
    raised_at: str | None
    compiler_pass: str | None


def describe(
    diagnosis: Diagnosis,
    needed: Sequence[Condition],
    original: Case,
    tvm: Compiler,
    is_shrunk: bool,
) -> Discovery:
    failure = diagnosis.failure
    frames = failure.evidence.frames if isinstance(failure.evidence, Fault) else ()
    source = operator_frame(frames)
    if source is None and not failure.culprit:
        source = tvm.converter(telling_operator(failure), failure.case.opset)
    raised_at = raising_frame(frames)
    traced = None
    if failure.stage == "compile" and is_shrunk:
        traced = tvm.run(failure.case, TvmPath.FRESH, trace_passes=True)
    return Discovery(
        signature=Signature.of(diagnosis, needed),
        title=title(diagnosis, needed),
        diagnosis=diagnosis,
        conditions=tuple(condition.text for condition in needed),
        original=original,
        is_shrunk=is_shrunk,
        source=str(source) if source else None,
        raised_at=str(raised_at) if raised_at and raised_at != source else None,
        compiler_pass=(traced.compiler_pass or None) if isinstance(traced, Fault) else None,
    )
