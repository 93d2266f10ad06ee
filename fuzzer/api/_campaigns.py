"""The verbs for a campaign as a whole."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import storage.corpus
import storage.findings
import storage.progress
from fuzzer.api._access import AnyPath, chosen, opened, reading, storage_errors
from fuzzer.api._status import campaign_status
from fuzzer.api.results import CampaignStatus
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import Outcome, Plan
from fuzzer.errors import UsageError
from fuzzer.vocabulary import DEFAULT_DB, Verdict
from storage.files import beside
from storage.records import FindingFilter, OperatorVersion, Sample

if TYPE_CHECKING:
    from fuzzer.findings.merging import Merged


def fuzz(plan: Plan, db: AnyPath = DEFAULT_DB, observer: Observer | None = None) -> Outcome:
    """Run a campaign, or resume the one in `db`."""
    from fuzzer.api._tvm import patch_in
    from fuzzer.campaign.run import run_campaign

    observer = observer or Observer()
    with storage_errors():
        outcome = run_campaign(plan, Path(db), observer, patch=patch_in(plan.patch, observer))
    if plan.patch is None:
        return outcome
    ids = list(outcome.new_findings)
    if plan.fail_on_new and outcome.seconds:  # a bug of the patch is one on a second call too
        with reading(db) as transaction:
            current = storage.findings.briefs(transaction, FindingFilter(is_current=True))
        ids = [brief.id for brief in current]
    if ids:
        observer.step("Replaying the findings without the patch")
    return replace(outcome, new_bugs=_of_the_patch(ids, plan, db) if ids else ())


def _of_the_patch(ids: Sequence[int], plan: Plan, db: AnyPath) -> tuple[int, ...]:
    """Those of the findings on which TVM does better without the patch."""
    from fuzzer.execute.engines import Engines
    from fuzzer.findings.recheck import better_on

    with opened(db) as database, Engines(plan.python, plan.limits) as base:
        with database.reading() as transaction:
            new, run = chosen(transaction, ids), storage.progress.last_run(transaction)
        assert run is not None
        counted = [f.id for f in new if Verdict(f.evidence.verdict).counts_against_a_change]
        return tuple(better_on(base, counted, run.tvm_build, database))


def status(db: AnyPath = DEFAULT_DB) -> CampaignStatus:
    with opened(db) as database, database.reading() as transaction:
        return campaign_status(transaction, database.running_campaign() is not None)


def progress(db: AnyPath = DEFAULT_DB) -> list[Sample]:
    """The campaign's totals over time, oldest first."""
    with reading(db) as transaction:
        return storage.progress.all_samples(transaction)


def operators(db: AnyPath = DEFAULT_DB) -> list[OperatorVersion]:
    """How each version of each operator does on the TVM of the last `fuzz`."""
    with reading(db) as transaction:
        return storage.corpus.operator_versions(transaction)


def backup(target: AnyPath, db: AnyPath = DEFAULT_DB) -> None:
    """Copy the database, even while a campaign writes to it, to a file that does not exist yet."""
    target = Path(target)
    if target.exists() or target.is_symlink():
        raise UsageError(f"{target}: it exists already; give the copy a new name")
    if (wal := beside(target, "wal")).exists():  # SQLite would read it as part of the copy
        raise UsageError(f"{wal}: it is left from another database; give the copy a new name")
    if not target.parent.is_dir():
        raise UsageError(f"{target}: there is no folder {target.parent}")
    with opened(db) as database:
        database.back_up(target)


def merge(source: AnyPath, db: AnyPath = DEFAULT_DB) -> "Merged":
    """Take in the findings of another database, which is left as it is."""
    from fuzzer.findings import merging

    if not Path(source).exists():
        raise UsageError(f"{source}: no such database")
    if Path(db).exists() and Path(db).samefile(source):
        raise UsageError(f"{source}: a database cannot be merged into itself")
    with opened(source) as other:
        other.expect_whole()
        with other.reading() as transaction:
            theirs = merging.Contents(transaction)  # before the write lock is taken
            with opened(db, create=True) as own, own.writing() as ours:
                return merging.merge(theirs, ours)
