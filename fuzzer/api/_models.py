"""The verbs for a user's own models."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from fuzzer.api._access import AnyPath, opened
from fuzzer.api.results import Checked, Unreadable
from fuzzer.campaign.observer import Observer
from fuzzer.errors import UsageError
from fuzzer.report.destination import Destination
from fuzzer.text.plural import counted
from fuzzer.vocabulary import Pipeline, Symptom, word
from storage.records import Origin

if TYPE_CHECKING:
    from fuzzer.execute.engines import Engines
    from fuzzer.graph.case import Case
    from fuzzer.judge.check import Judgement


def check(
    paths: AnyPath | Iterable[AnyPath],
    *,
    inputs: AnyPath | None = None,
    pipeline: str | None = None,
    python: AnyPath | None = None,
    record_in: AnyPath | None = None,
    recipe: AnyPath | None = None,
) -> Iterator[Checked | Unreadable]:
    """Judge each model in turn. With `record_in`, also triage its failure there."""
    from fuzzer.execute.engines import Engines
    from fuzzer.findings.recording import record_failure

    with Engines(python) as engines, ExitStack() as stack:
        db = stack.enter_context(opened(record_in, create=True)) if record_in else None
        for path, judged in _judge_each(paths, inputs, recipe, pipeline, engines):
            if isinstance(judged, Unreadable):
                yield judged
                continue
            checked = _checked(path, judged)
            if db and judged.diagnosis and judged.failure:
                original = judged.failure.case
                found = record_failure(judged.diagnosis, original, Origin(path), engines, db)
                checked = replace(checked, finding=found)
            yield checked


def shrink(
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath,
    *,
    inputs: AnyPath | None = None,
    pipeline: str | None = None,
    python: AnyPath | None = None,
    observer: Observer | None = None,
    recipe: AnyPath | None = None,
) -> Iterator[Checked | Unreadable]:
    """Write a report folder below `out` for each model that fails."""
    from fuzzer.execute.engines import Engines
    from fuzzer.report.folder import write_report
    from fuzzer.report.issue import Report
    from fuzzer.triage.evidence import evidence_of
    from fuzzer.triage.job import minimise

    paths, step = _each(paths), (observer or Observer()).step
    destination = Destination(Path(out), map(Path, paths))
    with Engines(python) as engines:
        for path, judged in _judge_each(paths, inputs, recipe, pipeline, engines, step):
            if isinstance(judged, Unreadable) or not (judged.diagnosis and judged.failure):
                yield judged if isinstance(judged, Unreadable) else _checked(path, judged)
                continue
            original = judged.failure.case
            discovery = minimise(
                judged.diagnosis, original, engines, _shrinking(path, original, step)
            )
            evidence, case = evidence_of(discovery), discovery.diagnosis.failure.case
            folder = destination.of_model(Path(path))
            step(f"Writing {folder}")
            write_report(Report(evidence, case, original), folder, engines)
            yield Checked(
                path,
                judged.verdict,
                evidence.reason,
                Symptom(evidence.symptom),
                evidence.operator,
                case.pipeline,
                title=evidence.title,
                report=folder,
                recipe=case.recipe.as_objects(),
                culprit=evidence.culprit,
                changes=judged.changes,
            )


def _each(paths: AnyPath | Iterable[AnyPath]) -> list[AnyPath]:
    return [paths] if isinstance(paths, str | Path) else list(paths)


def _judge_each(
    paths: AnyPath | Iterable[AnyPath],
    inputs: AnyPath | None,
    recipe: AnyPath | None,
    pipeline: str | None,
    engines: Engines,
    step: Callable[[str], None] = lambda _: None,
) -> Iterator[tuple[str, Judgement | Unreadable]]:
    from fuzzer.graph.files import load, load_recipe
    from fuzzer.judge.check import judge_case

    only = word(Pipeline, pipeline) if pipeline else None
    steps = load_recipe(Path(recipe)) if recipe else None
    for path in map(str, _each(paths)):
        step(f"Checking {path}")
        try:
            case, changes = load(Path(path), Path(inputs) if inputs else None, steps)
        except UsageError as error:
            yield path, Unreadable(path, str(error))
        else:
            engines.tvm.sandbox.wait_until_ready()
            yield path, replace(judge_case(case, engines, only), changes=changes)


def _checked(path: str, judged: Judgement) -> Checked:
    symptom = judged.failure.symptom if judged.failure else None
    operator = judged.diagnosis.failure.operator if judged.diagnosis else None
    return Checked(
        path,
        judged.verdict,
        judged.reason,
        symptom,
        operator,
        judged.pipeline,
        caveat=judged.caveat,
        changes=judged.changes,
        recipe=judged.recipe.as_objects(),
        culprit=judged.diagnosis.failure.culprit if judged.diagnosis else None,
    )


def _shrinking(path: str, original: Case, step: Callable[..., None]) -> Callable[[Case], None]:
    """Sizes fall by factors, so the bar goes by their logarithm."""
    total = (len(original.nodes) + original.elements).bit_length()

    def show_progress(case: Case) -> None:
        left = (len(case.nodes) + case.elements).bit_length()
        sizes = f"{counted(len(case.nodes), 'node')}, {counted(case.elements, 'element')}"
        step(f"Shrinking {path}: {sizes}", max(total - left, 0), total)

    return show_progress
