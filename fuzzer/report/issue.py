"""`issue.md`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fuzzer import installation
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.execute.scripts import Transcript
from fuzzer.findings.history import History
from fuzzer.graph.case import Case
from fuzzer.graph.text import case_text, output_text
from fuzzer.recipes.steps import Form
from fuzzer.report.reproduction import reproduction
from fuzzer.report.spec import spec_quotes
from fuzzer.report.survey_rows import survey_rows
from fuzzer.report.templates import render
from fuzzer.vocabulary import Reproduction
from storage.records import Evidence, Neighbour, TvmBuild

MOST_OPERATORS_NAMED = 20


class _Area(NamedTuple):
    tags: str  # for the title
    labels: tuple[str, ...] = ()  # of TVM's tracker, whose list has none for Relax's passes


_IMPORTER = _Area("[Relax][ONNX]", ("frontend:onnx",))
_AREAS = {
    Form.SETTING: _Area("[LLVM]", ("backend:llvm",)),
    Form.PASS: _Area("[Relax][Transform]"),
    Form.PIPELINE: _Area("[Relax][Transform]"),
    Form.SCHEDULE: _Area("[S-TIR][Schedule]", ("tir:schedule",)),
    Form.DLIGHT: _Area("[S-TIR][DLight]", ("tir:schedule",)),
    Form.META_SCHEDULE: _Area("[MetaSchedule]", ("tune:meta_schedule",)),
}


@dataclass(frozen=True)
class Report:
    evidence: Evidence
    case: Case
    original: Case
    affects: Sequence[str] = ()
    history: History | None = None


def issue_text(
    report: Report,
    valid: Valid,
    oracle: Oracle,
    tvm: TvmBuild,
    survey: Iterable[Neighbour],
    script: str,
    transcript: Transcript | None,
    modules: Mapping[str, str],
) -> str:
    evidence = report.evidence
    return render(
        "issue.md",
        evidence=evidence,
        graph=case_text(report.case),
        oracles=_oracles(valid, oracle),
        quotes=[] if evidence.culprit else spec_quotes(report.case, evidence),
        area=_area(report.case),
        modules=modules,
        others=[operator for operator in report.affects if operator != evidence.operator],
        most_named=MOST_OPERATORS_NAMED,
        survey=survey_rows(survey),
        tvm=tvm,
        onnxruntime=installation.onnxruntime_version(),
        history=report.history,
        script=script,
        needs_files="model.onnx" in script,
        transcript=transcript,
        reproduction=transcript and reproduction(transcript, evidence),
        Reproduction=Reproduction,
    )


def _area(case: Case) -> _Area:
    return _AREAS[case.recipe.steps[-1].kind.form] if case.recipe else _IMPORTER


def _oracles(valid: Valid, oracle: Oracle) -> str:
    reference = oracle.reference(valid.case)
    lines = [f"ONNX Runtime:   {output_text(output)}" for output in valid.expected[0]]
    witnessed = map(output_text, reference) if reference else ["cannot run this model"]
    return "\n".join([*lines, *(f"onnx.reference: {text}" for text in witnessed)])
