"""Between what triage works with and what the database keeps."""

from fuzzer.graph.case import Case
from fuzzer.graph.text import output_text
from fuzzer.judge.failure import Mismatch
from fuzzer.judge.messages import gist
from fuzzer.triage.job import Discovery
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Symptom, Verdict
from storage.records import Evidence, StoredCase


def stored(case: Case) -> StoredCase:
    return StoredCase(case.model, case.packed_inputs, case.pipeline)


def restored(case: StoredCase) -> Case:
    return Case.unpack(case.model, case.inputs, case.pipeline)


def signature_of(evidence: Evidence) -> Signature:
    return Signature(
        evidence.operator,
        Symptom(evidence.symptom),
        Verdict(evidence.verdict),
        evidence.identity,
        frozenset(evidence.condition_keys),
        gist(evidence.message or ""),
    )


def evidence_of(discovery: Discovery) -> Evidence:
    signature, failure = discovery.signature, discovery.diagnosis.failure
    mismatch = failure.evidence if isinstance(failure.evidence, Mismatch) else None
    return Evidence(
        operator=signature.operator,
        symptom=signature.symptom,
        verdict=signature.verdict,
        identity=signature.identity,
        condition_keys=tuple(sorted(signature.conditions)),
        title=discovery.title,
        reason=discovery.diagnosis.reason,
        conditions=discovery.conditions,
        operators=tuple(failure.case.operators),
        pipeline=failure.case.pipeline,
        stage=failure.stage,
        message=failure.message,
        expected=output_text(mismatch.expected) if mismatch else None,
        actual=output_text(mismatch.actual) if mismatch else None,
        source=discovery.source,
        raised_at=discovery.raised_at,
        compiler_pass=discovery.compiler_pass,
        is_shrunk=discovery.is_shrunk,
    )
