"""Which findings are most worth filing."""

from fuzzer.vocabulary import Status, Symptom, Verdict
from storage.records import Finding

_OPEN = (Status.REGRESSED, Status.NEW)
# Maintainers care less about these, and have removed several NaN guards on purpose.
_EXOTIC = ("values=NaN", "values=infinity", "values=extreme", "empty")


def fileability(finding: Finding) -> tuple[object, ...]:
    """A sort key, best first: open bugs; silent ones; on everyday inputs; with few conditions."""
    evidence, symptom = finding.evidence, Symptom(finding.evidence.symptom)
    return (
        finding.status not in _OPEN,
        Verdict(evidence.verdict).rank,
        0 if symptom.is_wrong_result else symptom.rank,
        sum(key in _EXOTIC for key in evidence.condition_keys),
        len(evidence.conditions),
        finding.id,
    )
