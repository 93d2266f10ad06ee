"""`issue.md`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fuzzer import installation
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.execute.scripts import Transcript
from fuzzer.findings.history import History
from fuzzer.graph.case import Case
from fuzzer.graph.text import case_text, output_text
from fuzzer.report.reproduction import reproduction
from fuzzer.report.spec import spec_quotes
from fuzzer.report.survey_rows import survey_rows
from fuzzer.report.templates import render
from fuzzer.vocabulary import Reproduction
from storage.records import Evidence, Neighbour, TvmBuild

MOST_OPERATORS_NAMED = 20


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
) -> str:
    evidence = report.evidence
    return render(
        "issue.md",
        evidence=evidence,
        graph=case_text(report.case),
        oracles=_oracles(valid, oracle),
        quotes=spec_quotes(report.case, evidence),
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


def _oracles(valid: Valid, oracle: Oracle) -> str:
    reference = oracle.reference(valid.case)
    lines = [f"ONNX Runtime:   {output_text(output)}" for output in valid.expected[0]]
    witnessed = map(output_text, reference) if reference else ["cannot run this model"]
    return "\n".join([*lines, *(f"onnx.reference: {text}" for text in witnessed)])
