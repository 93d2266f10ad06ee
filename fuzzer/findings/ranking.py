"""The orders in which findings are listed."""

from collections.abc import Callable

from fuzzer.checks.failure import INTERNAL_ERROR
from fuzzer.triage.condition_kinds import Kind
from fuzzer.vocabulary import Order, Status, Symptom, Verdict
from storage.records import Brief

_OPEN = (Status.REGRESSED, Status.NEW)
_EXOTIC = {kind.key() for kind in Kind if kind.is_exotic}
_VERDICTS: dict[str, int] = {verdict: verdict.rank for verdict in Verdict}
_SYMPTOMS: dict[str, int] = {each: 0 if each.is_wrong_result else each.rank for each in Symptom}


def _fileability(finding: Brief) -> tuple[object, ...]:
    """First come open bugs that upstream does not know, with wrong results on ordinary inputs."""
    return (
        finding.status not in _OPEN,
        _VERDICTS[finding.verdict],
        finding.is_known,
        finding.identity.startswith(INTERNAL_ERROR),  # a refusal would mostly do as its fix
        _SYMPTOMS[finding.symptom],
        len(_EXOTIC.intersection(finding.condition_keys)),
        len(finding.condition_keys),
        finding.id,
    )


SORT_KEYS: dict[Order, Callable[[Brief], tuple[object, ...]]] = {
    Order.FILEABLE: _fileability,
    Order.NEWEST: lambda finding: (-finding.first_seen.timestamp(), -finding.id),
    Order.HITS: lambda finding: (-finding.hits, finding.id),
    Order.OPERATOR: lambda finding: (finding.operator, *_fileability(finding)),
}
