"""The TVM under test."""

from enum import StrEnum
from functools import cached_property

import numpy as np

from fuzzer.errors import MutagraphError, first_line
from fuzzer.execute.limits import Limits
from fuzzer.execute.outcome import Fault, Frame, Outputs
from fuzzer.execute.sandbox import Sandbox
from fuzzer.graph.case import Case
from fuzzer.graph.files import case_from_text
from storage.records import TvmBuild

SELF_CHECK = """
    <ir_version: 8, opset_import: ["": 18]>
    self_check (float[2,3] x) => (float[3,2] y) { y = Transpose(x) }
"""


class TvmPath(StrEnum):
    FAST = "fast"  # cached kernels and cheap code generation: it only nominates
    STOCK = "stock"  # what a user types, in a child that has run other tests
    FRESH = "fresh"  # the same, in a fork that has run nothing else: it confirms


class Compiler:
    def __init__(self, python: str, limits: Limits) -> None:
        self.python = python
        self.limits = limits
        self.compiles = 0
        self.sandbox = Sandbox(python, "tvm", "TVM")

    def run(self, case: Case, path: TvmPath, trace_passes: bool = False) -> list[Outputs] | Fault:
        """Take a case through TVM, and return the outputs for each input set."""
        if path is TvmPath.FAST and self.fast_path_problem:
            path = TvmPath.STOCK
        self.compiles += 1
        return self._run(case, path, trace_passes)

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
        facts = self.sandbox.call("identify", Limits(cpu_seconds=120), None)
        if isinstance(facts, Fault):
            raise MutagraphError(
                f"cannot identify {self.python}'s TVM: {first_line(facts.message)}"
            )
        return TvmBuild(**facts)

    def converter(self, operator: str, opset: int) -> Frame | None:
        """Where the importer converts an operator; None if it has no converter for it."""
        place = self.sandbox.call(
            "locate_converter", Limits(), TvmPath.STOCK, operator=operator, opset=opset
        )
        return None if isinstance(place, Fault) else Frame(*place)

    def _run(self, case: Case, path: TvmPath, trace_passes: bool = False) -> list[Outputs] | Fault:
        return self.sandbox.call(
            "run",
            self.limits.scaled_to(case),
            None if path is TvmPath.FRESH else path,
            model=case.model,
            input_sets=case.feeds,
            pipeline=case.pipeline,
            fast=path is TvmPath.FAST,
            trace_passes=trace_passes,
        )
