"""`check` and `shrink`: the commands for a user's own models."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fuzzer.cli.options import (
    Db,
    Exit,
    Inputs,
    Json,
    Models,
    OnePipeline,
    Original,
    Out,
    PatchFile,
    Python,
    RecipeFile,
)
from fuzzer.cli.terminal import print_error, print_json
from fuzzer.errors import UsageError
from fuzzer.vocabulary import DEFAULT_DB, Verdict

if TYPE_CHECKING:
    from fuzzer.api.results import Checked, Unreadable


All = Annotated[bool, typer.Option("--all", help="One result for each distinct blocker.")]
Dims = Annotated[
    list[str] | None,
    typer.Option("--dim", metavar="NAME=SIZE", help="A dim of the generated inputs. Repeatable."),
]


def check(
    paths: Models,
    inputs: Inputs = None,
    dim: Dims = None,
    pipeline: OnePipeline = None,
    recipe: RecipeFile = None,
    everything: All = False,
    record: Annotated[
        bool, typer.Option("--record", help="Also triage failures into the database.")
    ] = False,
    db: Db = DEFAULT_DB,
    python: Python = None,
    patch: PatchFile = None,
    json: Json = False,
) -> None:
    """Judge models. Exits 1 if any shows a bug."""
    from fuzzer import api
    from fuzzer.cli.live import watching

    with watching(is_patient=True) as observer:
        results = api.check(
            paths,
            inputs=inputs,
            dims=_sizes(dim or []),
            pipeline=pipeline,
            recipe=recipe,
            all_blockers=everything,
            python=python,
            patch=patch,
            record_in=db if record else None,
            observer=observer,
        )
        verdicts = _print_each(results, json, everything)
    raise typer.Exit(Exit.FOUND if Verdict.BUG in verdicts else Exit.DONE)


def shrink(
    paths: Models,
    out: Out,
    inputs: Inputs = None,
    dim: Dims = None,
    pipeline: OnePipeline = None,
    recipe: RecipeFile = None,
    everything: All = False,
    original: Original = False,
    python: Python = None,
    patch: PatchFile = None,
    json: Json = False,
) -> None:
    """Write a minimal report for each model that fails. With --all, exits 1 if any is a bug."""
    from fuzzer import api
    from fuzzer.cli.live import watching

    with watching() as observer:
        results = api.shrink(
            paths,
            out,
            inputs=inputs,
            dims=_sizes(dim or []),
            pipeline=pipeline,
            recipe=recipe,
            all_blockers=everything,
            python=python,
            patch=patch,
            original=original,
            observer=observer,
        )
        verdicts = _print_each(results, json, everything)
    raise typer.Exit(Exit.FOUND if everything and Verdict.BUG in verdicts else Exit.DONE)


def _sizes(given: list[str]) -> dict[str, int]:
    sizes = {}
    for each in given:
        name, _, size = (part.strip() for part in each.rpartition("="))
        if not (name and size.isdecimal() and len(size) < 19):
            raise UsageError(f"--dim {each}: write it like --dim batch=1")
        sizes[name] = int(size)
    return sizes


def _print_each(results: Iterable[Checked | Unreadable], json: bool, is_all: bool) -> set[Verdict]:
    """A file that cannot be read does not stop the others, but it does decide the exit status."""
    from fuzzer.api.results import Unreadable
    from fuzzer.cli import views

    verdicts, all_read, last_path = set(), True, None
    for result in results:
        if isinstance(result, Unreadable):
            print_error(result.problem)
            all_read = False
            continue
        verdicts.add(result.verdict)
        if json:
            print_json(asdict(result))
        else:
            views.print_checked(result, is_all, is_first=not is_all or result.path != last_path)
        last_path = result.path
    if not all_read:
        raise typer.Exit(Exit.USAGE)
    return verdicts
