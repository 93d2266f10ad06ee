"""Writing to stdout and stderr. No text is ever read as markup."""

import json
from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from fuzzer.printable import printable

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)

VERDICT_STYLES = {"bug": "red", "disputed": "yellow", "agrees": "green", "invalid": "magenta"}


def text(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style)


def verdict_text(verdict: str) -> Text:
    return text(verdict, VERDICT_STYLES.get(verdict, "dim"))


def print_json(item: Mapping[str, object]) -> None:
    print(json.dumps(item, default=str), flush=True)


def print_error(problem: object) -> None:
    err.print(text("error:", "bold red"), text(str(problem).replace("\n", r"\n")))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
