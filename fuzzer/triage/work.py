"""Triage a failure, or do a piece of work from the queue, and say what came of it as records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from fuzzer.execute.compiler import TvmPath
from fuzzer.graph.case import Case
from fuzzer.graph.packing import restored, stored
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.diagnose import confirm, diagnose
from fuzzer.judge.failure import Failure
from fuzzer.judge.tester import Tester
from fuzzer.triage.discovery import describe_as_it_is
from fuzzer.triage.evidence import entry_of
from fuzzer.triage.job import Hit, Triage
from fuzzer.triage.known_failures import match_without_compiling
from fuzzer.triage.matching import match
from fuzzer.triage.results import TriageResults
from fuzzer.triage.signature import Signature
from fuzzer.triage.survey import survey_of
from fuzzer.triage.suspects import IN_FULL, is_urgent, set_back, suspect
from fuzzer.vocabulary import Symptom
from storage.records import Incident, IncidentKind, Origin, Purpose, Suspect


@dataclass
class JobResults(TriageResults):
    signature: Signature | None = None  # that speaks for the case


def work_on(waiting: Suspect, known: Sequence[Signature], tester: Tester) -> JobResults:
    case, symptom, results = restored(waiting.case), Symptom(waiting.symptom), JobResults()
    if waiting.purpose is Purpose.SURVEY:
        results.surveys[int(waiting.key)] = survey_of(case, symptom, tester)
        return results
    if waiting.purpose is Purpose.UPSTREAM:
        results.upstream_causes[waiting.key] = cause_of_minimal_case(case, tester)
        return results

    is_audit = waiting.purpose is Purpose.AUDIT or waiting.variety == IN_FULL
    # Its signature may have arrived while it waited, and the fast path can tell that.
    failure = next((each for each in tester.test(case) or [] if each.symptom is symptom), None)
    if failure and not is_audit and (hit := match_without_compiling(failure, known, tester)):
        results.add_hit(hit, failure)
    elif (
        failure and is_urgent(waiting) and not is_urgent(later := set_back(waiting, failure, known))
    ):
        results.suspects.append(later)
    elif diagnosis := diagnose(failure, tester) if failure else confirm(case, symptom, tester):
        return triage_failure(diagnosis, case, waiting.origin, known, tester, is_audit)
    else:
        detail = "It failed once, and now neither the fast path nor the stock path fails so."
        results.incidents = [
            Incident(IncidentKind.UNCONFIRMED, waiting.key.strip(), detail, waiting.case)
        ]
    return results


def cause_of_minimal_case(case: Case, tester: Tester) -> str | None:
    """None if it passes. The stock path is asked only about what the fast path does not show."""
    for path in (TvmPath.FAST, TvmPath.STOCK):
        on_path = replace(tester, path=path, asks_reference=True)
        if failures := on_path.test(case):
            return describe_as_it_is(diagnose(failures[0], on_path), tester).cause.text
    return None


def triage_failure(
    diagnosis: Diagnosis,
    original: Case,
    origin: Origin,
    known: Sequence[Signature],
    tester: Tester,
    is_audit: bool = False,
) -> JobResults:
    """An audit shrinks a failure that has been counted as a hit, as if nothing were known."""
    triaged = Triage(tester, () if is_audit else known).run(diagnosis, original)
    results = JobResults(signature=next((each.signature for each in triaged.outcomes), None))
    for outcome in triaged.outcomes:
        if isinstance(outcome, Hit):
            results.add_hit(outcome.signature, outcome.diagnosis.failure)
            results.offer_audit(outcome.signature, outcome.diagnosis, origin)
        elif not (is_audit and outcome.signature in known):
            results.entries.append(entry_of(outcome, origin))
    results.incidents += map(_unconfirmed, triaged.unconfirmed)
    # Without a new signature, another job would come only as far as this one.
    if triaged.unfinished and not set(triaged.discovered).issubset(known):
        results.suspects.append(suspect(triaged.unfinished, origin))
    by_shrinking = replace(origin, mutations=(*origin.mutations, "shrinking"))
    others = _worth_queueing(triaged.other_failures, [*known, *triaged.discovered], tester)
    results.suspects += (
        set_back(suspect(other, by_shrinking), other.failure, known) for other in others
    )
    return results


def _worth_queueing(
    failures: Iterable[Failure], known: Sequence[Signature], tester: Tester
) -> Iterator[Diagnosis]:
    for failure in failures:
        if not match_without_compiling(failure, known, tester):
            on_its_path = tester.on(failure.path)
            outcome = match(diagnose(failure, on_its_path), known, on_its_path)
            if isinstance(outcome, Diagnosis) and outcome.verdict.is_worth_shrinking:
                yield outcome


def _unconfirmed(diagnosis: Diagnosis) -> Incident:
    failure = diagnosis.failure
    detail = f"The stock path does not show this: {failure.description}"
    key = Signature.of(diagnosis).key.strip()
    return Incident(IncidentKind.UNCONFIRMED, key, detail, stored(failure.case))
