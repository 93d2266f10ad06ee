"""A campaign's status, for Prometheus."""

from collections.abc import Mapping

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    disable_created_metrics,
    generate_latest,
)

from fuzzer.api.results import CampaignStatus
from fuzzer.vocabulary import Verdict

disable_created_metrics()  # type: ignore[no-untyped-call]  # the counters are made anew each time


def exposition(status: CampaignStatus) -> bytes:
    registry = CollectorRegistry()

    def one(kind: type[Counter | Gauge], name: str, meaning: str, value: float) -> None:
        kind(f"mutagraph_{name}", meaning, registry=registry).inc(value)

    def by(
        label: str,
        kind: type[Counter | Gauge],
        name: str,
        meaning: str,
        values: Mapping[str, float],
    ) -> None:
        metric = kind(f"mutagraph_{name}", meaning, [label], registry=registry)
        for key, value in values.items():
            metric.labels(key).inc(value)

    verdicts = {each.value: status.by_verdict.get(each, 0) for each in Verdict.of_findings()}
    one(Counter, "tests", "Tests run", status.tests)
    one(Counter, "failures", "Tests that failed", status.failures)
    one(Counter, "workers_lost", "Workers that died or froze", status.workers_lost)
    by("activity", Counter, "cpu_seconds", "CPU time used", status.cpu_by_activity)
    by("verdict", Gauge, "findings", "Findings, without duplicates", verdicts)
    by("cache", Gauge, "cache_hit_ratio", "Hits of the fast path's caches", status.cache_hit_rates)
    one(Gauge, "running", "1 while a campaign runs", status.running)
    one(
        Gauge, "workers", "Workers of the running campaign", status.workers if status.running else 0
    )
    one(Gauge, "triage_waiting", "Failures that wait for triage", status.waiting)
    if status.last_finding:
        when = status.last_finding.timestamp()
        one(Gauge, "last_finding_timestamp_seconds", "When the newest finding was made", when)
    if reach := status.reach:
        one(Gauge, "statements_ratio", "Importer statements executed", reach.statement_share)
        one(Gauge, "versions_ratio", "Operator versions reached", reach.version_share)
    return generate_latest(registry)
