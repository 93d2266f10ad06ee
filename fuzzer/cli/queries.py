"""`findings`, `show`, `report` and `recheck`: the commands for what a campaign has found."""

from typing import Annotated

import typer

from fuzzer.cli.options import Db, Exit, Json, Out, Python, moment
from fuzzer.cli.terminal import err, out, print_json, text
from fuzzer.errors import UsageError
from fuzzer.vocabulary import DEFAULT_DB, Status, Symptom, Verdict

Ids = Annotated[list[int] | None, typer.Argument(metavar="[ID]...", help="Findings, by id.")]


def findings(
    op: Annotated[str | None, typer.Option(metavar="NAME", help="With this operator.")] = None,
    symptom: Annotated[Symptom | None, typer.Option(case_sensitive=False)] = None,
    verdict: Annotated[Verdict | None, typer.Option(case_sensitive=False)] = None,
    status: Annotated[Status | None, typer.Option(case_sensitive=False)] = None,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="First seen since, such as 8h or 2026-12-24.")
    ] = None,
    search: Annotated[
        str | None, typer.Option(metavar="TEXT", help="In the title, the reason or TVM's message.")
    ] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    db: Db = DEFAULT_DB,
    json: Json = False,
) -> None:
    """List findings, the most fileable first."""
    from fuzzer import api
    from fuzzer.cli import views
    from fuzzer.report.objects import finding_object
    from storage.records import FindingFilter

    if csv and json:
        raise UsageError("choose one of --csv and --json")
    wanted = FindingFilter(op, symptom, verdict, status, moment(since) if since else None, search)
    found = api.findings(db, wanted)
    if json:
        for finding in found:
            print_json(finding_object(finding))
    elif csv:
        views.print_csv(found)
    elif found:
        views.print_findings(found)
    else:
        out.print("No findings yet." if wanted == FindingFilter() else "No finding matches.")


def show(
    finding_id: Annotated[int, typer.Argument(metavar="ID")],
    db: Db = DEFAULT_DB,
    json: Json = False,
) -> None:
    """Show one finding, whole."""
    from fuzzer import api
    from fuzzer.cli import views
    from fuzzer.report.objects import finding_object, history_object

    details = api.show(finding_id, db)
    if json:
        more = {"graph": details.graph, "variants": details.variants}
        print_json(finding_object(details.finding) | history_object(details.history) | more)
    else:
        views.print_details(details)


def report(
    folder: Out,
    ids: Ids = None,
    everything: Annotated[bool, typer.Option("--all", help="Every finding.")] = False,
    db: Db = DEFAULT_DB,
    python: Python = None,
    json: Json = False,
) -> None:
    """Write a folder for each finding, with issue.md, repro.py and a regression test."""
    from fuzzer import api

    if bool(ids) == everything:
        raise UsageError("name the findings by id, or pass --all")
    for written in api.report(ids or None, folder, db, python):
        finding = written.finding
        if json:
            print_json(
                {"id": finding.id, "report": written.folder, "reproduces": written.reproduces}
            )
        else:
            out.print(text(f"{written.folder}: {finding.evidence.title}"))
        if not written.reproduces:
            why = "passes on this TVM" if written.reproduces is False else "needs onnxruntime there"
            err.print(text(f"note: {written.folder / 'repro.py'} {why}"))


def recheck(
    ids: Ids = None,
    python: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="A Python with a TVM. Repeatable.")
    ] = None,
    db: Db = DEFAULT_DB,
    json: Json = False,
) -> None:
    """Replay findings on other TVM installs. Exits 1 if a fixed one is back."""
    from fuzzer import api
    from fuzzer.cli import views
    from fuzzer.report.objects import finding_object, history_object

    results = api.recheck(ids or None, python or [], db)
    if json:
        for result in results:
            print_json(finding_object(result.finding) | history_object(result.history))
    else:
        views.print_rechecked(results)
    if any(result.regressed for result in results):
        raise typer.Exit(Exit.FOUND)
