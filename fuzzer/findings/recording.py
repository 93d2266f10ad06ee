"""Triage outside a campaign, for a model that the user brings."""

from collections.abc import Callable

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.findings.registry import FindingRegistry
from fuzzer.graph.case import Case
from fuzzer.graph.packing import restored
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import cheapest_tester
from fuzzer.judge.tester import Tester
from fuzzer.triage.evidence import entry_of
from fuzzer.triage.job import Discovery, Triage
from fuzzer.triage.matching import match
from fuzzer.triage.signature import Signature
from fuzzer.triage.survey import survey_of
from storage import findings, signatures
from storage.database import Database
from storage.records import Finding, Neighbour, Origin


def minimise(
    diagnosis: Diagnosis,
    original: Case,
    engines: Engines,
    progress: Callable[[Case], None] = lambda _: None,
) -> Discovery:
    """Shrink a confirmed failure, whatever its verdict."""
    triage = Triage(Tester(engines, TvmPath.FAST), progress)
    return triage.discover(diagnosis, original, shrink_anyway=True)[0]


def record(
    diagnosis: Diagnosis, original: Case, origin: Origin, engines: Engines, db: Database
) -> int:
    """Count a confirmed failure as a hit, or else shrink and enter it. Return its finding's id."""
    tvm = engines.tvm.identity
    with db.writing() as transaction:
        registry = FindingRegistry(transaction, tvm)
    tester = cheapest_tester(diagnosis.failure, Tester(engines, TvmPath.FAST))
    outcome = match(diagnosis, registry.signatures, tester)
    if isinstance(outcome, Signature):
        with db.writing() as transaction:
            registry.add_hits(transaction, {outcome: 1})
            is_due = registry.claim_audits(transaction, [outcome])
        if not (is_due and outcome.may_swallow_others):
            return registry.row(outcome).finding_id
    discoveries = Triage(tester).discover(
        diagnosis if isinstance(outcome, Signature) else outcome, original
    )
    for discovery in discoveries:
        if discovery.signature != outcome:
            with db.writing() as transaction:
                entered = registry.enter(transaction, entry_of(discovery, origin))
                [finding] = findings.by_ids(transaction, [entered.row.finding_id])
            complete_survey(finding, engines, db)
    return registry.row(discoveries[0].signature).finding_id


def complete_survey(
    finding: Finding, engines: Engines, db: Database
) -> tuple[Neighbour, ...] | None:
    """Make and store a finding's survey, if it lacks one, is shrunk, and is of this TVM."""
    with db.reading() as transaction:
        lead = signatures.lead_of(transaction, finding.id)
        exhibit = signatures.exhibit(transaction, lead.id)
    can_be_made = lead.evidence.is_shrunk and finding.tvm_build == engines.tvm.identity.build
    if exhibit.survey is not None or not can_be_made:
        return exhibit.survey
    tester = Tester(engines, TvmPath.FAST)
    neighbours = survey_of(restored(exhibit.smallest), lead.evidence.symptom, tester)
    with db.writing() as transaction:
        signatures.set_survey(transaction, lead.id, neighbours)
    return tuple(neighbours)
