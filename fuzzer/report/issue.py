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
from fuzzer.judge.failure import BOTH_ENGINES
from fuzzer.recipes.steps import Form
from fuzzer.report.reproduction import reproduction
from fuzzer.report.spec import spec_quotes
from fuzzer.report.survey_rows import survey_rows
from fuzzer.report.templates import render
from fuzzer.triage.variants import Variant
from fuzzer.vocabulary import Layer, Reproduction
from storage.records import Cells, Evidence, Finding, Neighbour, TvmBuild, UpstreamLink

MOST_OPERATORS_NAMED = 20
MOST_CELLS_SHOWN = 8


class _Area(NamedTuple):
    tags: str  # for the title
    labels: tuple[str, ...] = ()  # of TVM's tracker, whose list has none for Relax's passes


_IMPORTER = _Area("[Relax][ONNX]", ("frontend:onnx",))
_AREAS_OF_LAYERS: dict[str | None, _Area] = {
    Layer.OPERATOR: _Area("[Relax][TOPI]"),
    Layer.PASS: _Area("[Relax][Transform]"),
    Layer.CODEGEN: _Area("[LLVM]", ("backend:llvm",)),
}
_AREAS_OF_STEPS = {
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
    cells: Cells | None = None
    other_variants: Sequence[Variant] = ()
    finding: Finding | None = None  # if it is stored
    upstream: Sequence[UpstreamLink] = ()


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
        finding=report.finding,
        upstream=report.upstream,
        graph=case_text(report.case),
        oracles=_oracles(valid, oracle),
        quotes=[] if evidence.culprit else spec_quotes(report.case, evidence),
        area=_area(report),
        place=evidence.place,
        by_reference=evidence.identity == BOTH_ENGINES,
        cells=None if transcript else _differing(report.cells),
        modules=modules,
        others=[operator for operator in report.affects if operator != evidence.operator],
        most_named=MOST_OPERATORS_NAMED,
        survey=survey_rows(survey, report.affects),
        tvm=tvm,
        onnxruntime=installation.onnxruntime_version(),
        history=report.history,
        script=script,
        needs_files="model.onnx" in script,
        transcript=transcript,
        reproduction=transcript and reproduction(transcript, evidence),
        Reproduction=Reproduction,
    )


def _area(report: Report) -> _Area:
    recipe, place = report.case.recipe, report.evidence.place
    if recipe:
        return _AREAS_OF_STEPS[recipe.steps[-1].kind.form]
    return _AREAS_OF_LAYERS.get(place.layer if place else None, _IMPORTER)


def _differing(cells: Cells | None) -> str:
    """For a draft, which lacks the script's output."""
    rows = zip(cells.differs, cells.actual, cells.expected, strict=True) if cells else ()
    lines = [
        f"cell {number}: TVM {actual}, ONNX Runtime {expected}"
        for number, (differs, actual, expected) in enumerate(rows, cells.start if cells else 0)
        if differs
    ]
    return "\n".join(lines[:MOST_CELLS_SHOWN])


def _oracles(valid: Valid, oracle: Oracle) -> str:
    reference = oracle.reference(valid.case)
    lines = [f"ONNX Runtime:   {output_text(output)}" for output in valid.expected[0]]
    witnessed = map(output_text, reference) if reference else ["cannot run this model"]
    return "\n".join([*lines, *(f"onnx.reference: {text}" for text in witnessed)])
