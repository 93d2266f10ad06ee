"""Do a job from the queue, and say what came of it as records."""

from dataclasses import replace

from fuzzer.checks.tester import Tester
from fuzzer.execute.compiler import TvmPath
from fuzzer.graph.case import Case
from fuzzer.graph.packing import restored, stored
from fuzzer.survey.outcomes import survey_of
from fuzzer.triage.buckets import Buckets
from fuzzer.triage.discovery import describe_as_it_is
from fuzzer.triage.evidence import entry_of
from fuzzer.triage.job import Hit, Triage
from fuzzer.triage.minimiser import SHORT_BUDGET
from fuzzer.triage.results import TriageResults
from fuzzer.triage.signature import Signature
from fuzzer.verdicts.context import Diagnosis
from fuzzer.verdicts.diagnose import confirm, diagnose
from fuzzer.vocabulary import Symptom
from storage.records import Incident, IncidentKind, Origin, Purpose, Suspect


def work_on(job: Suspect, buckets: Buckets, tester: Tester, results: TriageResults) -> None:
    case = restored(job.case)
    if job.purpose is Purpose.SURVEY:
        results.surveys[int(job.key)] = survey_of(case, job.symptom, tester)
    elif job.purpose is Purpose.UPSTREAM:
        results.upstream_causes[job.key] = cause_of_minimal_case(case, tester)
    elif (diagnosis := _diagnosed(case, Symptom(job.symptom), tester)) is None:
        detail = "It failed once, and now neither the fast path nor the stock path fails so."
        summary = f"{case.recipe.culprit or case.operators[-1]} {job.symptom}"
        results.incidents.append(Incident(IncidentKind.UNCONFIRMED, summary, detail, job.case))
    else:
        triage = Triage(tester, buckets.signatures, budget=SHORT_BUDGET)
        if signature := triage_failure(triage, diagnosis, case, job.origin, buckets, results):
            results.explained[job.key] = signature


def _diagnosed(case: Case, symptom: Symptom, tester: Tester) -> Diagnosis | None:
    failures = tester.for_symptom(symptom).test(case) or []
    failure = next((each for each in failures if each.symptom is symptom), None)
    return diagnose(failure, tester) if failure else confirm(case, symptom, tester)


def cause_of_minimal_case(case: Case, tester: Tester) -> str | None:
    """None if it passes. The stock path is asked only about what the fast path does not show."""
    for path in (TvmPath.FAST, TvmPath.STOCK):
        on_path = replace(tester, path=path, asks_reference=True)
        if failures := on_path.test(case):
            return describe_as_it_is(diagnose(failures[0], on_path), tester).cause.text
    return None


def triage_failure(
    triage: Triage,
    diagnosis: Diagnosis,
    original: Case,
    origin: Origin,
    buckets: Buckets,
    results: TriageResults,
) -> Signature | None:
    """Return the signature that speaks for the case, unless the stock path does not fail."""
    triaged = triage.run(diagnosis, original)
    for hit in (each for each in triaged.causes if isinstance(each, Hit)):
        results.hits[hit.signature] += 1
        results.add_version(hit.signature, hit.diagnosis.failure)
    new = (each for each in triaged.outcomes if not isinstance(each, Hit))
    results.entries += (entry_of(each, origin) for each in new)
    results.incidents += map(_unconfirmed, triaged.unconfirmed)
    by_shrinking = replace(origin, mutations=(*origin.mutations, "shrinking"))
    for other in triaged.other_failures:
        if not other.is_refusal:
            buckets.add(other, by_shrinking, results, other.operator, diagnosis.failure.case)
    return next((each.signature for each in triaged.outcomes), None)


def _unconfirmed(diagnosis: Diagnosis) -> Incident:
    failure = diagnosis.failure
    detail = f"The stock path does not show this: {failure.description}"
    summary = Signature.of(diagnosis).summary
    return Incident(IncidentKind.UNCONFIRMED, summary, detail, stored(failure.case))
