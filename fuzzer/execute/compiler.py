"""The TVM under test."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np

from fuzzer.errors import MutagraphError, first_line
from fuzzer.execute.limits import Limits
from fuzzer.execute.outcome import Ending, Fault, Frame, Outputs
from fuzzer.execute.sandbox import Sandbox
from fuzzer.graph.case import Case
from fuzzer.graph.files import case_from_text
from storage.records import TvmBuild

USUAL_CODE_BYTES = 6000
COST_OF_A_HANG = 100
SELF_CHECK = """
    <ir_version: 8, opset_import: ["": 18]>
    self_check (float[2,3] x) => (float[3,2] y) { y = Transpose(x) }
"""


class TvmPath(StrEnum):
    FAST = "fast"  # cached kernels and cheap code generation: it only nominates
    STOCK = "stock"  # what a user types, in a child that has run other tests
    FRESH = "fresh"  # the same, in a fork that has run nothing else: it confirms


@dataclass(frozen=True)
class Importer:
    operators: list[str]
    statements: int
    statements_run_on_import: int


@dataclass(frozen=True)
class Covered:
    results: list[Outputs] | Fault
    features: list[str]
    cost: float  # in usual tests. It goes by the code's size, since a clock would not repeat.


class Compiler:
    def __init__(self, python: str, limits: Limits, coverage: bool) -> None:
        self.python = python
        self.limits = limits
        self.compiles = 0
        self.sandbox = Sandbox(python, "tvm", "TVM", *(["coverage"] if coverage else []))

    def run(self, case: Case, path: TvmPath, trace_passes: bool = False) -> list[Outputs] | Fault:
        """Take a case through TVM, and return the outputs for each input set."""
        self.compiles += 1
        return self._run(case, self._usable(path), trace_passes)

    def run_covered(self, case: Case) -> Covered:
        """On the fast path. This needs engines that were started with `coverage`."""
        self.compiles += 1
        code_before = self.sandbox.counts["code bytes"]
        results = self._run(case, self._usable(TvmPath.FAST), call="run_covered")
        if isinstance(results, Fault) and results.ending is Ending.TIMED_OUT:
            return Covered(results, [], COST_OF_A_HANG)
        size = (self.sandbox.counts["code bytes"] - code_before) / USUAL_CODE_BYTES
        return Covered(results, self.sandbox.features, max(size**1.5, 1))

    @cached_property
    def importer(self) -> Importer:
        return Importer(**self._ask("describe_importer"))

    @cached_property
    def fast_path_problem(self) -> str | None:
        """Why the fast path cannot be used on this TVM, if it cannot."""
        case = case_from_text(SELF_CHECK)
        fast, stock = self._run(case, TvmPath.FAST), self._run(case, TvmPath.FRESH)
        if isinstance(fast, Fault):
            return first_line(fast.message)
        if isinstance(stock, Fault) or not np.array_equal(fast[0][0], stock[0][0]):
            return "its result differs from the stock path's"
        return None

    @cached_property
    def identity(self) -> TvmBuild:
        return TvmBuild(**self._ask("identify"))

    def converter(self, operator: str, opset: int) -> Frame | None:
        """Where the importer converts an operator; None if it has no converter for it."""
        place = self.sandbox.call(
            "locate_converter", Limits(), TvmPath.STOCK, operator=operator, opset=opset
        )
        return None if isinstance(place, Fault) else Frame(*place)

    def _usable(self, path: TvmPath) -> TvmPath:
        return TvmPath.STOCK if path is TvmPath.FAST and self.fast_path_problem else path

    def _ask(self, question: str) -> Any:
        answer = self.sandbox.call(question, Limits(cpu_seconds=120), None)
        if isinstance(answer, Fault):
            raise MutagraphError(
                f"cannot inspect {self.python}'s TVM: {first_line(answer.message)}"
            )
        return answer

    def _run(
        self, case: Case, path: TvmPath, trace_passes: bool = False, call: str = "run"
    ) -> list[Outputs] | Fault:
        limits = self.limits.scaled_to(case)
        return self.sandbox.call(
            call,
            limits.for_fast_path() if path is TvmPath.FAST else limits,
            None if path is TvmPath.FRESH else path,
            model=case.model,
            input_sets=case.feeds,
            pipeline=case.pipeline,
            fast=path is TvmPath.FAST,
            trace_passes=trace_passes,
        )
