"""Writing to stdout and stderr. No text is ever read as markup."""

import json
from collections.abc import Mapping

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from fuzzer.text.printable import printable

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

VERDICT_STYLES = {"bug": "red", "disputed": "yellow", "agrees": "green", "invalid": "magenta"}


def text(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style)


def verdict_text(verdict: str) -> Text:
    return text(verdict, VERDICT_STYLES.get(verdict, "dim"))


def print_json(item: Mapping[str, object]) -> None:
    from fuzzer.api.objects import plain

    print(json.dumps(item, default=plain), flush=True)


def print_error(problem: object) -> None:
    err.print(text("error:", "bold red"), text(str(problem).replace("\n", r"\n")))


def table_of(*columns: Column) -> Table:
    return Table(*columns, box=None, pad_edge=False)


def print_facts(facts: dict[str, object]) -> None:
    table = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for name, value in facts.items():
        if value:
            table.add_row(name, text(value))
    out.print(table, soft_wrap=False)
