"""Findings as JSON objects. The keys are a promise to users: only add to them."""

from typing import Any

from fuzzer.triage.history import History
from storage.records import Finding


def finding_object(finding: Finding) -> dict[str, Any]:
    evidence = finding.evidence
    return {
        "id": finding.id,
        "title": evidence.title,
        "verdict": evidence.verdict,
        "symptom": evidence.symptom,
        "operator": evidence.operator,
        "operators": list(evidence.operators),
        "affects": list(finding.affects),
        "conditions": list(evidence.conditions),
        "message": evidence.message,
        "pipeline": evidence.pipeline,
        "status": finding.status,
        "hits": finding.hits,
        "reason": evidence.reason,
        "stage": evidence.stage,
        "source": evidence.source,
        "raised_at": evidence.raised_at,
        "pass": evidence.compiler_pass,
        "expected": evidence.expected,
        "actual": evidence.actual,
        "seed": finding.origin.seed,
        "mutations": list(finding.origin.mutations),
        "seed_passes": finding.origin.seed_passes,
        "tvm": finding.tvm_version,
        "tvm_build": finding.tvm_build,
        "first_seen": finding.first_seen.isoformat(timespec="seconds"),
        "last_seen": finding.last_seen.isoformat(timespec="seconds"),
    }


def history_object(history: History) -> dict[str, Any]:
    return {
        "first_affected": history.first_affected,
        "versions": [
            {"tvm": tvm.version, "tvm_build": tvm.build, "state": state}
            for tvm, state in history.states
        ],
    }
