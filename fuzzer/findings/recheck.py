"""Replay a finding on another TVM."""

from collections.abc import Callable, Sequence

from fuzzer.errors import MutagraphError
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.findings.history import State
from fuzzer.findings.stored_variants import stored_variants
from fuzzer.judge.failure import Failure
from fuzzer.judge.tester import Tester
from fuzzer.triage.idle_steps import is_switched_off
from fuzzer.triage.variants import Variant, Variants
from fuzzer.vocabulary import Symptom
from storage import replays
from storage.database import Database
from storage.records import Finding, Replay

Progress = Callable[[str, int, int], None]


def replay_all(
    chosen: Sequence[Finding], engines: Engines, db: Database, progress: Progress
) -> dict[int, str]:
    """Record how each finding does on this TVM. Return what remains of those partly fixed."""
    tvm, remains = engines.tvm.identity, {}
    for done, finding in enumerate(chosen):
        progress(f"Replaying on TVM {tvm.version}", done, len(chosen))
        with db.reading() as transaction:
            variants = stored_variants(transaction, finding.id)
        result = _replay(variants.lead, engines)
        if result.symptom is None and (left := _what_remains(variants, engines)):
            result, remains[finding.id] = Replay(tvm, State.PARTLY_FIXED, True), left
        with db.writing() as transaction:
            replays.put(transaction, finding.id, result)
    return remains


def better_on(engines: Engines, finding_ids: Sequence[int], db: Database) -> list[int]:
    """Those of the findings that have a variant on which this TVM does better."""
    with db.reading() as transaction:
        variants = {each: stored_variants(transaction, each).each for each in finding_ids}
    return [
        finding_id
        for finding_id, its in variants.items()
        if any(_is_better_on(engines, variant) for variant in its)
    ]


def _is_better_on(engines: Engines, variant: Variant) -> bool:
    failures = _failures(variant, engines)
    return Symptom(variant.evidence.symptom).is_worse_than(
        failures[0].symptom if failures else None
    )


def _replay(lead: Variant, engines: Engines) -> Replay:
    tvm = engines.tvm.identity
    if lead.case.recipe.culprit in engines.tvm.missing_actions:
        return Replay(tvm, State.LACKS_THE_STEP, is_same_failure=False)
    failures = _failures(lead, engines)
    if lead.shown_by(failures):
        return Replay(tvm, lead.evidence.symptom, is_same_failure=True)
    if not failures and is_switched_off(lead.case, engines):
        return Replay(tvm, State.LACKS_THE_STEP, is_same_failure=False)
    return Replay(tvm, failures[0].symptom if failures else None, is_same_failure=False)


def _what_remains(variants: Variants, engines: Engines) -> str | None:
    """The title of the first variant or neighbour that still fails."""
    for variant in variants.each[1:]:
        if _failures(variant, engines):
            return variant.evidence.title
    tester = variants.lead.seen_by(Tester(engines, TvmPath.FAST))
    for near in variants.neighbours(engines.oracle):
        failure = variants.look_alike(tester.failures(near))
        if found := failure and variants.as_own(failure, tester):
            return found.title
    return None


def _failures(variant: Variant, engines: Engines) -> list[Failure]:
    failures = variant.seen_by(Tester(engines, TvmPath.FRESH)).test(variant.case)
    if failures is None:
        raise MutagraphError(f"this ONNX Runtime rejects the case of {variant.evidence.title!r}")
    return failures
