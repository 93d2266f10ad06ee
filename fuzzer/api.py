"""The verbs that users call, from Python or through the command line.

Those that run TVM import its machinery when called, so that queries answer at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import storage.findings
from fuzzer.campaign.observer import Observer
from fuzzer.errors import MutagraphError, UsageError
from fuzzer.report.destination import Destination
from fuzzer.results import CampaignStatus, Checked, Details, Rechecked, Unreadable, Written
from fuzzer.status import campaign_status
from fuzzer.triage.history import History, State
from fuzzer.triage.ranking import fileability
from fuzzer.vocabulary import DEFAULT_DB, Pipeline, Status, Symptom
from storage.database import Database, StorageFailure, Transaction, UnusableDatabase
from storage.records import Finding, FindingFilter, Origin

if TYPE_CHECKING:
    from fuzzer.campaign.run import Outcome, Plan
    from fuzzer.execute.engines import Engines
    from fuzzer.graph.case import Case
    from fuzzer.judge.check import Judgement

AnyPath = str | Path


def fuzz(plan: Plan, db: AnyPath = DEFAULT_DB, observer: Observer | None = None) -> Outcome:
    """Run a campaign, or resume the one in `db`."""
    from fuzzer.campaign.run import run_campaign

    with _storage_errors():
        return run_campaign(plan, Path(db), observer or Observer())


def check(
    paths: Iterable[AnyPath],
    inputs: AnyPath | None = None,
    pipeline: Pipeline | None = None,
    python: AnyPath | None = None,
    record_in: AnyPath | None = None,
) -> Iterator[Checked | Unreadable]:
    """Judge each model. With `record_in`, also triage its failure into that database."""
    from fuzzer.execute.engines import Engines
    from fuzzer.triage.intake import record

    with Engines(python) as engines, ExitStack() as stack:
        db = stack.enter_context(_database(record_in, create=True)) if record_in else None
        for path, judged in _judge_each(paths, inputs, pipeline, engines):
            if isinstance(judged, Unreadable):
                yield judged
                continue
            checked = _checked(path, judged)
            if db and judged.diagnosis and judged.failure:
                found = record(judged.diagnosis, judged.failure.case, Origin(path), engines, db)
                checked = replace(checked, finding=found)
            yield checked


def shrink(
    paths: Iterable[AnyPath],
    out: AnyPath,
    inputs: AnyPath | None = None,
    pipeline: Pipeline | None = None,
    python: AnyPath | None = None,
    observer: Observer | None = None,
) -> Iterator[Checked | Unreadable]:
    """Write a report folder below `out` for each model that fails."""
    from fuzzer.execute.engines import Engines
    from fuzzer.report.folder import Report, write_report
    from fuzzer.triage.intake import minimise
    from fuzzer.triage.records import evidence_of

    paths, step = list(paths), (observer or Observer()).step
    destination = Destination(Path(out), map(Path, paths))
    with Engines(python) as engines:
        for path, judged in _judge_each(paths, inputs, pipeline, engines, step):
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
            )


def findings(db: AnyPath = DEFAULT_DB, wanted: FindingFilter | None = None) -> list[Finding]:
    """Most fileable first."""
    wanted = wanted or FindingFilter()
    if wanted.operator:
        from fuzzer.operators.schemas import known_operator

        wanted = replace(wanted, operator=known_operator(wanted.operator))
    with _database(db) as database, database.reading() as transaction:
        return sorted(storage.findings.select(transaction, wanted), key=fileability)


def show(finding_id: int, db: AnyPath = DEFAULT_DB) -> Details:
    from fuzzer.graph.text import case_text
    from fuzzer.triage.records import restored

    with _database(db) as database, database.reading() as transaction:
        [finding] = _chosen(transaction, [finding_id])
        signatures = storage.findings.signatures_of(transaction, finding_id)
        return Details(
            finding,
            case_text(restored(storage.findings.example(transaction, finding_id))),
            tuple(signature.evidence.title for signature in signatures if not signature.is_lead),
            History.of(storage.findings.replays_of(transaction, finding_id)),
        )


def report(
    ids: Sequence[int] | None, out: AnyPath, db: AnyPath = DEFAULT_DB, python: AnyPath | None = None
) -> Iterator[Written]:
    """Write a folder below `out` for each of these findings; None stands for all."""
    from fuzzer.execute.engines import Engines
    from fuzzer.report.folder import write_report
    from fuzzer.report.stored import stored_report

    with _database(db) as database:
        with database.reading() as transaction:
            chosen = _chosen(transaction, ids)
        destination = Destination(Path(out))
        with Engines(python) as engines:
            for finding in chosen:
                folder = destination.of_finding(finding.id)
                content = stored_report(finding, database, engines)
                exit_code = write_report(content, folder, engines).exit_code
                yield Written(finding, folder, None if exit_code == 2 else exit_code != 0)


def recheck(
    ids: Sequence[int] | None = None, pythons: Sequence[AnyPath] = (), db: AnyPath = DEFAULT_DB
) -> list[Rechecked]:
    """Replay findings on the TVM of each Python, by default this one, and record the results."""
    from fuzzer.triage.recheck import replay_all

    with _database(db) as database:
        with database.reading() as transaction:
            chosen = _chosen(transaction, ids)
        tvms = replay_all(chosen, [*pythons] or [None], database)
        results = []
        with database.writing() as transaction:
            for finding in _chosen(transaction, [finding.id for finding in chosen]):
                history = History.of(storage.findings.replays_of(transaction, finding.id))
                new_status = history.status(Status(finding.status))
                storage.findings.set_status(transaction, finding.id, new_status)
                regressed = any(history.on(tvm) is State.REGRESSED for tvm in tvms)
                results.append(Rechecked(replace(finding, status=new_status), history, regressed))
        return results


def status(db: AnyPath = DEFAULT_DB) -> CampaignStatus:
    with _database(db) as database, database.reading() as transaction:
        return campaign_status(transaction, database.running_campaign() is not None)


def _judge_each(
    paths: Iterable[AnyPath],
    inputs: AnyPath | None,
    pipeline: Pipeline | None,
    engines: Engines,
    step: Callable[[str], None] = lambda _: None,
) -> Iterator[tuple[str, Judgement | Unreadable]]:
    from fuzzer.graph.files import load_case
    from fuzzer.judge.check import judge_case

    for path in map(str, paths):
        step(f"Checking {path}")
        try:
            case = load_case(Path(path), Path(inputs) if inputs else None)
        except UsageError as error:
            yield path, Unreadable(path, str(error))
        else:
            engines.tvm.sandbox.wait_until_ready()
            yield path, judge_case(case, engines, pipeline)


def _checked(path: str, judged: Judgement) -> Checked:
    symptom = judged.failure.symptom if judged.failure else None
    operator = judged.diagnosis.failure.operator if judged.diagnosis else None
    return Checked(path, judged.verdict, judged.reason, symptom, operator, judged.pipeline)


def _shrinking(path: str, original: Case, step: Callable[..., None]) -> Callable[[Case], None]:
    """Sizes fall by factors, so the bar goes by their logarithm."""
    total = (len(original.nodes) + original.elements).bit_length()

    def show_progress(case: Case) -> None:
        left = (len(case.nodes) + case.elements).bit_length()
        sizes = f"{len(case.nodes):,} nodes, {case.elements:,} elements"
        step(f"Shrinking {path}: {sizes}", max(total - left, 0), total)

    return show_progress


def _chosen(transaction: Transaction, ids: Sequence[int] | None) -> list[Finding]:
    if ids is None:
        return sorted(storage.findings.select(transaction, FindingFilter()), key=fileability)
    chosen = []
    for finding_id in dict.fromkeys(ids):
        if (finding := storage.findings.get(transaction, finding_id)) is None:
            raise UsageError(f"there is no finding {finding_id}; `findings` lists them")
        chosen.append(finding)
    return chosen


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except UnusableDatabase as error:
        raise UsageError(str(error)) from error
    except StorageFailure as error:
        raise MutagraphError(f"{error}; what was committed before is kept") from error


@contextmanager
def _database(path: AnyPath, create: bool = False) -> Iterator[Database]:
    with _storage_errors(), Database(Path(path), create) as database:
        yield database
