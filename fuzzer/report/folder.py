"""Write a report folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Invalid, Valid
from fuzzer.execute.scripts import Transcript, run_script
from fuzzer.graph.case import Case
from fuzzer.graph.files import save_case
from fuzzer.graph.text import case_text, output_text
from fuzzer.judge.diagnose import cheapest_tester
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.report.scripts import Scripts
from fuzzer.report.spec import spec_quotes
from fuzzer.report.templates import render
from fuzzer.triage.history import History
from fuzzer.triage.survey import Neighbour, survey
from fuzzer.vocabulary import Symptom
from storage.records import Evidence

IMPORT_SECONDS = 60


@dataclass(frozen=True)
class Report:
    evidence: Evidence
    case: Case
    original: Case
    affects: Sequence[str] = ()
    history: History | None = None


@dataclass
class _SurveyRow:
    varied: str
    fails: list[str] = field(default_factory=list)
    passes: list[str] = field(default_factory=list)
    otherwise: list[str] = field(default_factory=list)

    @property
    def failing(self) -> int:
        return len(self.fails)

    @property
    def total(self) -> int:
        return len(self.fails) + len(self.passes) + len(self.otherwise)


def write_report(report: Report, folder: Path, engines: Engines) -> Transcript:
    """Write the files, and return what `repro.py` did when it was run."""
    case, evidence = report.case, report.evidence
    valid = engines.oracle.validate(case)
    if isinstance(valid, Invalid):
        raise MutagraphError(f"no report for {evidence.title!r}: {valid.reason}")
    save_case(case, folder)
    if report.original.digest != case.digest:
        save_case(report.original, folder / "original")

    scripts = Scripts(case, valid.expected[0], evidence, engines.tvm.limits)
    script, transcript = _write_scripts(scripts, folder, engines)
    issue = render(
        "issue.md",
        evidence=evidence,
        graph=case_text(case),
        oracles=_oracles(valid, engines),
        quotes=spec_quotes(case, evidence),
        others=[operator for operator in report.affects if operator != evidence.operator],
        survey=_rows(_neighbours(valid, evidence, engines)),
        tvm=engines.tvm.identity,
        onnxruntime=version("onnxruntime"),
        history=report.history,
        script=script,
        needs_files="model.onnx" in script,
        transcript=transcript,
    )
    (folder / "issue.md").write_text(issue, encoding="utf-8")
    return transcript


def _write_scripts(scripts: Scripts, folder: Path, engines: Engines) -> tuple[str, Transcript]:
    """An output that is never written often reads as zeros, and then needs dirty memory to show."""
    seconds = IMPORT_SECONDS + scripts.limits.scaled_to(scripts.case).wall_seconds
    for dirty_memory in (False, True):
        script = scripts.repro(dirty_memory)
        (folder / "repro.py").write_text(script, encoding="utf-8")
        test = scripts.regression_test(dirty_memory)
        (folder / "test_regression.py").write_text(test, encoding="utf-8")
        transcript = run_script(engines.tvm.python, folder / "repro.py", seconds)
        if transcript.exit_code != 0:
            break
    return script, transcript


def _oracles(valid: Valid, engines: Engines) -> str:
    reference = engines.oracle.reference(valid.case)
    lines = [f"ONNX Runtime:   {output_text(output)}" for output in valid.expected[0]]
    witnessed = map(output_text, reference) if reference else ["cannot run this model"]
    return "\n".join([*lines, *(f"onnx.reference: {text}" for text in witnessed)])


def _neighbours(valid: Valid, evidence: Evidence, engines: Engines) -> list[Neighbour]:
    if evidence.symptom == Symptom.TIMEOUT:
        return []  # each neighbour would cost the whole time limit
    fresh = Tester(engines, TvmPath.FRESH)
    failure = next((f for f in fresh.failures(valid) if f.symptom == evidence.symptom), None)
    if failure is None:
        return []
    tester = cheapest_tester(failure, fresh)
    return survey(give_verdict(failure, tester), tester)


def _rows(neighbours: list[Neighbour]) -> list[_SurveyRow]:
    rows: dict[str, _SurveyRow] = {}
    for neighbour in neighbours:
        row = rows.setdefault(neighbour.varied, _SurveyRow(neighbour.varied))
        if neighbour.otherwise:
            row.otherwise.append(f"{neighbour.value} ({neighbour.otherwise})")
        else:
            (row.fails if neighbour.fails else row.passes).append(neighbour.value)
    return list(rows.values())
