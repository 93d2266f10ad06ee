"""`fuzz` and `status`."""

from dataclasses import asdict
from typing import Annotated

import typer

from fuzzer.cli.options import Db, Exit, Json, Python, duration, names
from fuzzer.cli.terminal import clock, counted, out, print_json, text
from fuzzer.vocabulary import DEFAULT_DB, Verdict

FINDINGS_IN_SUMMARY = 20


def fuzz(
    time: Annotated[
        str | None,
        typer.Option(metavar="DURATION", help="Stop after this long, such as 10m or 8h."),
    ] = None,
    tests: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after N tests and their triage.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Default: one a core.")
    ] = None,
    seeds: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="A model, a folder of them, or `builtin`. Repeatable."),
    ] = None,
    ops: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Mutate only these operators.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The random seed.")] = None,
    fail_on_new: Annotated[
        bool, typer.Option("--fail-on-new", help="Exit 1 if a new finding is a bug.")
    ] = False,
    db: Db = DEFAULT_DB,
    python: Python = None,
    json: Json = False,
) -> None:
    """Run a campaign, or resume it. With no limit, it runs until Ctrl-C."""
    from fuzzer import api
    from fuzzer.campaign.run import Plan
    from fuzzer.cli import views
    from fuzzer.cli.live import watching
    from fuzzer.report.objects import finding_object

    seconds = None if time is None else duration(time)
    plan = Plan(seconds, tests, workers, seeds or Plan.seeds, names(ops or []), seed, python)
    with watching() as observer:
        outcome = api.fuzz(plan, db, observer)
    everything, totals = api.findings(db), api.status(db)
    new = [finding for finding in everything if finding.id in outcome.new_findings]
    if json:
        for finding in new:
            print_json(finding_object(finding))
        print_json({**asdict(totals), "new_tests": outcome.tests, "new_findings": len(new)})
    else:
        if shown := (new or everything)[:FINDINGS_IN_SUMMARY]:
            views.print_findings(shown)
            out.print()
        ran = f"{counted(outcome.tests, 'test')} in {clock(outcome.seconds)}"
        out.print(f"This run: {ran}, {counted(len(new), 'new finding')}.")
        views.print_status(totals)
        if shown:
            flag = views.db_flag(db)
            out.print(text(f"\nNext: `findings{flag}`, or `report {shown[0].id} -o out{flag}`"))
    if fail_on_new and any(finding.evidence.verdict == Verdict.BUG for finding in new):
        raise typer.Exit(Exit.FOUND)


def status(db: Db = DEFAULT_DB, json: Json = False) -> None:
    """Show the progress of a running or finished campaign."""
    from fuzzer import api
    from fuzzer.cli import views

    totals = api.status(db)
    if json:
        print_json(asdict(totals))
    else:
        views.print_status(totals)
        views.print_reach(totals)
