"""`check` and `shrink`: the commands for a user's own models."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fuzzer.cli.options import Db, Exit, Inputs, Json, Models, OnePipeline, Out, Python, RecipeFile
from fuzzer.cli.terminal import print_error, print_json
from fuzzer.vocabulary import DEFAULT_DB, Verdict

if TYPE_CHECKING:
    from fuzzer.api.results import Checked, Unreadable


def check(
    paths: Models,
    inputs: Inputs = None,
    pipeline: OnePipeline = None,
    recipe: RecipeFile = None,
    record: Annotated[
        bool, typer.Option("--record", help="Also triage failures into the database.")
    ] = False,
    db: Db = DEFAULT_DB,
    python: Python = None,
    json: Json = False,
) -> None:
    """Judge models. Exits 1 if any shows a bug."""
    from fuzzer import api

    record_in = db if record else None
    results = api.check(
        paths, inputs=inputs, pipeline=pipeline, recipe=recipe, python=python, record_in=record_in
    )
    verdicts = _print_each(results, json)
    raise typer.Exit(Exit.FOUND if Verdict.BUG in verdicts else Exit.DONE)


def shrink(
    paths: Models,
    out: Out,
    inputs: Inputs = None,
    pipeline: OnePipeline = None,
    recipe: RecipeFile = None,
    python: Python = None,
    json: Json = False,
) -> None:
    """Write a minimal report for each model that fails."""
    from fuzzer import api
    from fuzzer.cli.live import watching

    with watching() as observer:
        _print_each(
            api.shrink(
                paths,
                out,
                inputs=inputs,
                pipeline=pipeline,
                recipe=recipe,
                python=python,
                observer=observer,
            ),
            json,
        )


def _print_each(results: Iterable[Checked | Unreadable], json: bool) -> set[Verdict]:
    """A file that cannot be read does not stop the others, but it does decide the exit status."""
    from fuzzer.api.results import Unreadable
    from fuzzer.cli import views

    verdicts, all_read = set(), True
    for result in results:
        if isinstance(result, Unreadable):
            print_error(result.problem)
            all_read = False
            continue
        verdicts.add(result.verdict)
        if json:
            print_json(asdict(result))
        else:
            views.print_checked(result)
    if not all_read:
        raise typer.Exit(Exit.USAGE)
    return verdicts
