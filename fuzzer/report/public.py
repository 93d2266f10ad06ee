"""What of a report may be posted.

Every case counts as private. A seed's name does not prove that it is a built-in one, and a mutant
of a built-in seed may have a node of the user's spliced in. So this goes by what a case holds.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from fuzzer.blame.subgraphs import needs_its_culprit
from fuzzer.checks.failure import Failure
from fuzzer.checks.tester import Tester
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Oracle
from fuzzer.graph.case import Case
from fuzzer.graph.edits.anonymity import (
    private_words,
    with_blocks_by_position,
    with_names_from_the_spec,
    with_numbered_words,
    without_notes,
)
from fuzzer.graph.edits.generated_values import has_own_values, with_generated_values
from fuzzer.report.issue import Report
from fuzzer.report.wording import Omission, redacted_evidence
from fuzzer.triage.discovery import describe_as_it_is
from fuzzer.triage.evidence import evidence_of
from fuzzer.triage.variants import Variant
from fuzzer.verdicts.context import Diagnosis
from fuzzer.verdicts.diagnose import cheapest_tester
from fuzzer.verdicts.rules import give_verdict
from fuzzer.vocabulary import Symptom
from storage.records import Evidence

MOST_PUBLIC_NODES = 16  # beyond that, a case is a piece of a model's design and no minimal case


class Public(NamedTuple):
    report: Report
    omission: Omission | None = None


def is_anonymous(case: Case) -> bool:
    return not (private_words(case) or has_own_values(case))


def public_report(report: Report, engines: Engines) -> Public:
    """With generated names and values, if TVM fails on those as it does on the case's own."""
    report = _without_notes(replace(report, case=engines.tvm.located(report.case)))
    own = Variant(report.evidence, report.case)
    if _is_public(own):
        return Public(report)
    found = _anonymous_failure(own, Tester(engines, TvmPath.FRESH)) if _is_minimal(own) else None
    if found is None:
        return _described(report, engines.oracle)
    evidence = _evidence_of(found, report.evidence, Tester(engines, TvmPath.FAST))
    return Public(replace(report, evidence=evidence, case=found.failure.case, cells=None))


def public_draft(report: Report, oracle: Oracle) -> Public:
    """As `public_report`, with no TVM. Private data that shrinking kept is taken to be needed."""
    report = _without_notes(report)
    if report.evidence.symptom == Symptom.TIMEOUT:  # triage has not renamed its blocks
        report = replace(report, case=with_blocks_by_position(report.case))
    if _is_public(Variant(report.evidence, report.case)):
        return Public(report)
    described = _described(report, oracle)
    may_show = described.omission is Omission.VALUES and not report.evidence.is_shrunk
    return described._replace(omission=Omission.UNTRIED) if may_show else described


def first_valid(cases: Iterable[Case], oracle: Oracle) -> Case | None:
    return next((valid.case for valid in map(oracle.accept, cases) if valid), None)


def _without_notes(report: Report) -> Report:
    others = (replace(each, case=without_notes(each.case)) for each in report.other_variants)
    return replace(
        report, case=without_notes(report.case), other_variants=[*filter(_is_public, others)]
    )


def _is_minimal(variant: Variant) -> bool:
    return len(variant.case.nodes) <= (MOST_PUBLIC_NODES if variant.evidence.is_shrunk else 1)


def _is_public(variant: Variant) -> bool:
    return _is_minimal(variant) and is_anonymous(variant.case)


def _described(report: Report, oracle: Oracle) -> Public:
    case, stand_in = report.case, None
    report = replace(report, evidence=redacted_evidence(report.evidence, case), cells=None)
    if _is_minimal(Variant(report.evidence, case)):
        stand_in = first_valid(with_generated_values(next(_namings(case))), oracle)
    if stand_in is None:
        return Public(report, Omission.GRAPH)
    return Public(replace(report, case=stand_in), Omission.VALUES)


def _namings(case: Case) -> Iterator[Case]:
    if not private_words(case):
        yield case
        return
    yield with_names_from_the_spec(case)
    yield with_numbered_words(case)


def _anonymous_failure(own: Variant, fresh: Tester) -> Diagnosis | None:
    """The names are settled first, on the case's own values, and then the values."""
    tvm, fresh = fresh.engines.tvm, own.seen_by(fresh)
    failure = own.shown_by(fresh.test(own.case) or [])
    if failure is None:
        return None
    tester = cheapest_tester(failure, fresh)

    def failures(cases: Iterable[Case]) -> Iterator[Failure]:
        found = (fresh.reproduce(failure, tvm.located(case)) for case in cases)
        return (each for each in found if each and needs_its_culprit(each, tester))

    named = next(failures(_namings(failure.case)), None)
    for generated in failures(with_generated_values(named.case) if named else []):
        diagnosis = give_verdict(generated, tester)  # which may be on an edited copy
        if diagnosis.verdict == own.evidence.verdict and not has_own_values(diagnosis.failure.case):
            return diagnosis
    return None


def _evidence_of(found: Diagnosis, before: Evidence, tester: Tester) -> Evidence:
    """New evidence, since the old quotes private names and values. A hang's quotes none."""
    if found.failure.symptom is Symptom.TIMEOUT:
        return before
    discovery = describe_as_it_is(found, cheapest_tester(found.failure, tester))
    evidence = evidence_of(discovery)
    return replace(evidence, is_shrunk=before.is_shrunk, compiler_pass=before.compiler_pass)
