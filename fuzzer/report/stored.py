"""The report of a finding in the database."""

import tempfile
from dataclasses import replace
from pathlib import Path

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Oracle
from fuzzer.findings.history import History
from fuzzer.graph.packing import restored
from fuzzer.judge.diagnose import confirm
from fuzzer.judge.tester import Tester
from fuzzer.report.folder import write_draft
from fuzzer.report.issue import Report
from fuzzer.triage.evidence import evidence_of
from fuzzer.triage.job import minimise
from fuzzer.vocabulary import Symptom
from storage import replays, signatures
from storage.database import Database
from storage.records import Exhibit, Finding, TvmBuild


def stored_report(finding: Finding, db: Database, engines: Engines) -> Report:
    """What a campaign only counts, it has not shrunk; and source lines differ between builds."""
    report = _as_stored(finding, db)[0]
    evidence = finding.evidence
    if evidence.is_shrunk and finding.tvm_build == engines.tvm.identity.build:
        return report
    diagnosis = confirm(report.case, Symptom(evidence.symptom), Tester(engines, TvmPath.FAST))
    if diagnosis is None or diagnosis.failure.symptom != evidence.symptom:
        return report
    discovery = minimise(diagnosis, report.original, engines)
    return replace(report, evidence=evidence_of(discovery), case=discovery.diagnosis.failure.case)


def draft_files(finding: Finding, db: Database, oracle: Oracle) -> dict[str, bytes]:
    """By their names within a report folder."""
    report, exhibit, tvm = _as_stored(finding, db)
    with tempfile.TemporaryDirectory() as folder:
        write_draft(report, Path(folder), oracle, tvm, exhibit.survey or ())
        files = sorted(file for file in Path(folder).rglob("*") if file.is_file())
        return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def _as_stored(finding: Finding, db: Database) -> tuple[Report, Exhibit, TvmBuild]:
    with db.reading() as transaction:
        exhibit = signatures.lead_exhibit(transaction, finding.id)
        history = History.of(replays.of_finding(transaction, finding.id))
        [tvm] = (each for each in replays.tvms(transaction) if each.build == finding.tvm_build)
    cases = restored(exhibit.smallest), restored(exhibit.original)
    return Report(finding.evidence, *cases, finding.affects, history, exhibit.cells), exhibit, tvm
