"""The report of a finding in the database."""

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.judge.tester import Tester
from fuzzer.report.folder import Report
from fuzzer.triage.history import History
from fuzzer.triage.intake import minimise
from fuzzer.triage.job import Triage
from fuzzer.triage.records import evidence_of, restored
from fuzzer.vocabulary import Symptom
from storage import findings
from storage.database import Database
from storage.records import Finding


def stored_report(finding: Finding, db: Database, engines: Engines) -> Report:
    """What a campaign only counts, it has not shrunk; and source lines differ between builds."""
    with db.reading() as transaction:
        case = restored(findings.example(transaction, finding.id))
        original = restored(findings.example(transaction, finding.id, original=True))
        history = History.of(findings.replays_of(transaction, finding.id))
    evidence = finding.evidence
    if not evidence.is_shrunk or finding.tvm_build != engines.tvm.identity.build:
        diagnosis = Triage(Tester(engines, TvmPath.FAST)).confirm(case, Symptom(evidence.symptom))
        if diagnosis is not None and diagnosis.failure.symptom == evidence.symptom:
            discovery = minimise(diagnosis, original, engines)
            evidence, case = evidence_of(discovery), discovery.diagnosis.failure.case
    return Report(evidence, case, original, finding.affects, history)
