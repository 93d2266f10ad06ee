"""Signatures are one finding when their keys are equal, in whatever order they arrive."""

from fuzzer.judge.messages import without_quotations
from fuzzer.triage.evidence import signature_of
from storage.records import Evidence


def key_of(evidence: Evidence) -> str:
    return evidence.cause or key_without_place(evidence)


def key_without_place(evidence: Evidence) -> str:
    """All that a signature can be compared by if an older release has stored it."""
    signature = signature_of(evidence)
    is_raised = signature.symptom.is_error
    parts = [
        signature.verdict,
        without_quotations(signature.gist) if is_raised else signature.identity,
    ]
    if signature.verdict.is_worth_shrinking:
        parts += [signature.culprit or signature.operator, signature.symptom]
        parts += [] if signature.is_raised_in_python else sorted(signature.conditions)
    return "unplaced: " + " | ".join(parts)


def keys_on_any_build(evidence: Evidence) -> set[str]:
    """A function may have another name on another build, and the failure still look the same."""
    return {key_of(evidence), key_without_place(evidence)}
