"""Are verdicts right, cases minimal, and findings one for each cause?"""

import statistics
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from benchmarks.burial import buried
from benchmarks.known_cases import KnownCase, known_cases
from fuzzer.campaign.observer import Observer
from fuzzer.cli.live import watching
from fuzzer.cli.options import Json, Python
from fuzzer.cli.terminal import out, print_json, text
from fuzzer.execute.engines import Engines
from fuzzer.findings.recording import record_failure
from fuzzer.judge.check import judge_case
from fuzzer.triage.job import minimise
from fuzzer.vocabulary import Verdict
from storage.database import Database
from storage.records import Origin

NODES = 30
SURROUNDINGS = 5


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    text: str
    misses: tuple[str, ...] = ()


def triage(
    cases: Annotated[Path, typer.Option(metavar="FOLDER", help="Labelled cases.")],
    seed: int = 0,
    python: Python = None,
    json: Json = False,
) -> None:
    """Measure verdicts, shrinking and grouping on labelled cases."""
    with Engines(python) as engines, watching() as observer:
        known = known_cases(cases, engines.tvm.identity.version)
        bugs = [case for case in known if case.is_failing_bug]
        figures = [
            *_verdicts(known, engines, observer),
            *_shrinking(bugs, engines, Random(seed), observer),
            *_grouping(bugs, engines, Random(seed), observer),
        ]
    for figure in figures:
        if json:
            print_json({"figure": figure.name, "value": figure.value, "misses": figure.misses})
        else:
            out.print(text("\n  ".join([f"{figure.name}: {figure.text}", *figure.misses])))


def _share(name: str, total: int, misses: list[str]) -> Figure:
    if not total:
        return Figure(name, None, "no such case")
    share = 1 - len(misses) / total
    return Figure(name, share, f"{total - len(misses)} of {total} ({share:.0%})", tuple(misses))


def _watched(cases: list[KnownCase], activity: str, observer: Observer) -> Iterator[KnownCase]:
    observer.step(activity)
    for done, known in enumerate(cases):
        observer.step(activity, done, len(cases))
        yield known


def _verdicts(cases: list[KnownCase], engines: Engines, observer: Observer) -> Iterator[Figure]:
    judged = {
        known.name: judge_case(known.case, engines, known.case.pipeline)
        for known in _watched(cases, "Judging", observer)
    }
    verdicts = {name: judgement.verdict for name, judgement in judged.items()}
    steps = {
        name: j.diagnosis.failure.case.recipe.steps for name, j in judged.items() if j.diagnosis
    }
    of_steps = [known for known in cases if known.culprit and known.is_failing_bug]
    missed = [
        k.name for k in of_steps if [s.name for s in steps.get(k.name, ())[-1:]] != [k.culprit]
    ]
    yield _share("bugs of a recipe put down to the right step", len(of_steps), missed)
    excused = ("false-alarm", "unspecified", "disputed")
    for name, group, right in [
        ("failing bugs called bug", [k for k in cases if k.is_failing_bug], {Verdict.BUG}),
        (
            "false alarms not called bug",
            [k for k in cases if k.kind in excused],
            {*Verdict} - {Verdict.BUG},
        ),
        ("controls that agree", [k for k in cases if k.kind == "control"], {Verdict.AGREES}),
    ]:
        wrong = [f"{k.name}: {verdicts[k.name]}" for k in group if verdicts[k.name] not in right]
        yield _share(name, len(group), wrong)


def _shrinking(
    bugs: list[KnownCase], engines: Engines, rng: Random, observer: Observer
) -> Iterator[Figure]:
    misses, costs = [], []
    for known in _watched(bugs, "Shrinking", observer):
        large, before = buried(known.case, NODES, rng), engines.cpu_seconds
        judged = judge_case(large, engines, large.pipeline)
        if judged.diagnosis is None:
            misses.append(f"{known.name}: {judged.verdict} once buried")
            continue
        found = minimise(judged.diagnosis, large, engines).diagnosis
        costs.append(engines.cpu_seconds - before)
        small, goal = found.failure.case, known.case
        if (found.verdict, found.failure.symptom) != (Verdict.BUG, known.symptom):
            misses.append(f"{known.name}: became {found.verdict}, {found.failure.symptom}")
        elif len(small.nodes) > len(goal.nodes) or small.elements > goal.elements:
            sizes = [f"{len(c.nodes)} nodes, {c.elements} elements" for c in (small, goal)]
            misses.append(f"{known.name}: {sizes[0]}, against {sizes[1]}")
    yield _share(f"as small as the known case, from {NODES} nodes", len(bugs), misses)
    median = statistics.median(costs or [0])
    yield Figure("median CPU-s to judge and shrink", median, f"{median:.1f}")


def _grouping(
    bugs: list[KnownCase], engines: Engines, rng: Random, observer: Observer
) -> Iterator[Figure]:
    by_cause: dict[str, Counter[int]] = defaultdict(Counter)
    split = []
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "db"), create=True) as db:
        for known in _watched(bugs, "Grouping", observer):
            ids = []
            for _ in range(SURROUNDINGS):
                large = buried(known.case, rng.randint(8, 16), rng)
                judged = judge_case(large, engines, large.pipeline)
                if judged.diagnosis and judged.verdict is Verdict.BUG:
                    ids.append(
                        record_failure(judged.diagnosis, large, Origin(known.name), engines, db)
                    )
            by_cause[known.cause or known.name].update(ids)
            if len(set(ids)) != 1:
                split.append(f"{known.name}: findings {ids}")
    yield _share(f"one finding from {SURROUNDINGS} surroundings", len(bugs), split)

    owners: dict[int, str] = {}
    for cause, ids_of_cause in by_cause.items():
        for finding_id in ids_of_cause:
            owners.setdefault(finding_id, cause)
    several = [
        f"{cause}: {len(found)} findings" for cause, found in by_cause.items() if len(found) > 1
    ]
    ratio = len(owners) / max(len(by_cause), 1)
    yield Figure("findings a cause", ratio, f"{ratio:.2f}", tuple(several))
    swallowed = [
        f"{cause}: in {owners[min(found)]}"
        for cause, found in by_cause.items()
        if found and cause not in owners.values()
    ]
    yield _share("causes not swallowed by another", len(by_cause), swallowed)
