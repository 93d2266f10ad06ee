"""What a call of `fuzz` is asked to do, and what it has done. Cheap to import."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from fuzzer.execute.limits import Limits
from fuzzer.vocabulary import Focus

BUILTIN = "builtin"


class Signal(StrEnum):
    BRANCHES = "branch"  # keep mutants that reach new branches of TVM
    YIELD = "yield"  # give more time to what pays, and less to known triggers and slow tests


@dataclass(frozen=True)
class Ablation:
    """What benchmarks change about a campaign."""

    signals: tuple[Signal, ...] = tuple(Signal)
    mutates: bool = True
    shows_mutants: bool = False


@dataclass(frozen=True, kw_only=True)
class Plan:
    """With neither `seconds` nor `tests`, the campaign runs until it is stopped."""

    seconds: float | None = None
    tests: int | None = None
    workers: int | None = None  # by default, one a core
    seeds: Sequence[str | Path] = (BUILTIN,)
    operators: Sequence[str] = ()
    random_seed: int | None = None
    python: str | Path | None = None
    patch: str | Path | None = None
    address: str | None = None  # of a Ray cluster; by default, a Ray of our own is started
    focus: Sequence[str] = tuple(Focus)
    limits: Limits = field(default_factory=Limits)
    study: Ablation = field(default_factory=Ablation)  # for benchmarks, and no promise


@dataclass(frozen=True)
class Outcome:
    """What this call added to the campaign. Findings go by their ids."""

    tests: int = 0
    seconds: float = 0
    new_findings: tuple[int, ...] = ()
    new_bugs: tuple[int, ...] = ()  # whose cause the database held for no TVM; or a patch's own
    regressed: tuple[int, ...] = ()
