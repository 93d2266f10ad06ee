"""Write a report folder."""

from collections.abc import Sequence
from pathlib import Path

from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.limits import Limits
from fuzzer.execute.oracle import Invalid, Oracle, Valid
from fuzzer.execute.scripts import Transcript, run_script
from fuzzer.graph.case import Case
from fuzzer.graph.files import save_case
from fuzzer.judge.tester import Tester
from fuzzer.report.examples import examples_of
from fuzzer.report.issue import Report, issue_text
from fuzzer.report.pull_request import pull_request_test
from fuzzer.report.scripts import Scripts
from fuzzer.text.saving import save
from fuzzer.triage.survey import has_cheap_neighbours, survey_of
from fuzzer.triage.variants import Variant, Variants
from fuzzer.vocabulary import Layer, Stage, Symptom
from storage.records import Neighbour, TvmBuild

IMPORT_SECONDS = 60
MAX_MODULE_TEXT = 20_000  # GitHub takes 65,536 characters in all


def write_report(report: Report, folder: Path, engines: Engines) -> Transcript:
    """Write the files, and return what `repro.py` did when it was run."""
    valid, evidence = _save_cases(report, folder, engines.oracle), report.evidence
    scripts = Scripts(report.case, valid.expected[0], evidence, engines.tvm.limits)
    seconds = IMPORT_SECONDS + scripts.limits.scaled_to(report.case).wall_seconds
    # An output that is never written often reads as zeros, and then needs dirty memory to show.
    for dirty_memory in (False, True):
        script = _write_scripts(scripts, folder, dirty_memory)
        transcript = run_script(engines.tvm.python, folder / "repro.py", seconds)
        if transcript.exit_code != 0:
            break
    survey = survey_of(valid.case, evidence.symptom, Tester(engines, TvmPath.FAST))
    tvm, modules = engines.tvm.identity, _telling_modules(report, engines)
    issue = issue_text(report, valid, engines.oracle, tvm, survey, script, transcript, modules)
    save(folder / "issue.md", issue)
    _write_pull_request_test(report, valid.case, folder / "test_pull_request.py", engines)
    return transcript


def write_draft(
    report: Report, folder: Path, oracle: Oracle, tvm: TvmBuild, survey: Sequence[Neighbour]
) -> None:
    """The same files with no TVM at hand, so the issue lacks the script's output."""
    valid, evidence = _save_cases(report, folder, oracle), report.evidence
    scripts = Scripts(report.case, valid.expected[0], evidence, Limits())
    script = _write_scripts(scripts, folder, dirty_memory=evidence.symptom == Symptom.WRONG_VALUE)
    issue = issue_text(report, valid, oracle, tvm, survey, script, transcript=None, modules={})
    save(folder / "issue.md", issue)


def _write_pull_request_test(report: Report, case: Case, file: Path, engines: Engines) -> None:
    file.unlink(missing_ok=True)
    if has_cheap_neighbours(case, report.evidence.symptom):
        variants = Variants([Variant(report.evidence, case), *report.other_variants])
        examples = examples_of(variants, Tester(engines, TvmPath.FAST))
        if test := examples and pull_request_test(examples, report.evidence):
            save(file, test)


def _telling_modules(report: Report, engines: Engines) -> dict[str, str]:
    """Those around the culprit, or the imported one if the importer has made it wrong."""
    case, place = report.case, report.evidence.place
    sides = {"before": case.recipe.without_culprit(), "after": case.recipe} if case.recipe else {}
    if place and place.layer == Layer.IMPORTER and report.evidence.stage != Stage.IMPORT:
        sides = {"imported": case.recipe}
    texts = {when: engines.tvm.module_text(case.with_recipe(its)) for when, its in sides.items()}
    return {when: text for when, text in texts.items() if text and len(text) <= MAX_MODULE_TEXT}


def _save_cases(report: Report, folder: Path, oracle: Oracle) -> Valid:
    valid = oracle.validate(report.case)
    if isinstance(valid, Invalid):
        raise MutagraphError(f"no report for {report.evidence.title!r}: {valid.reason}")
    save_case(report.case, folder)
    if report.original.digest != report.case.digest:
        save_case(report.original, folder / "original")
    return valid


def _write_scripts(scripts: Scripts, folder: Path, dirty_memory: bool) -> str:
    script, test = scripts.repro(dirty_memory), scripts.regression_test(dirty_memory)
    save(folder / "repro.py", script)
    save(folder / "test_regression.py", test)
    return script
