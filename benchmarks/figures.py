"""A benchmark's output."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from fuzzer.cli.terminal import out, print_json, text


@dataclass(frozen=True)
class Figure:
    name: str
    value: float | None
    text: str
    misses: tuple[str, ...] = ()


def share(name: str, total: int, misses: list[str]) -> Figure:
    if not total:
        return Figure(name, None, "no such case")
    part = 1 - len(misses) / total
    return Figure(name, part, f"{total - len(misses)} of {total} ({part:.0%})", tuple(misses))


def print_figures(figures: Mapping[str, object], json: bool) -> None:
    if json:
        print_json(figures)
        return
    shown = {k: f"{v:,.1f}" if isinstance(v, float) else v for k, v in figures.items()}
    out.print("; ".join(f"{k.replace('_', ' ')} {v}" for k, v in shown.items() if v is not None))


def print_listed(figures: Iterable[Figure], json: bool) -> None:
    for figure in figures:
        if json:
            print_json({"figure": figure.name, "value": figure.value, "misses": figure.misses})
        else:
            out.print(text("\n  ".join([f"{figure.name}: {figure.text}", *figure.misses])))
