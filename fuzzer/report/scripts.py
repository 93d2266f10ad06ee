"""`repro.py` and `test_regression.py` for a case."""

import re
from dataclasses import asdict, dataclass

from fuzzer.checks.failure import BOTH_ENGINES, OVERWRITTEN_INPUT, SECOND_CALL
from fuzzer.checks.tolerance import loosest_tolerance
from fuzzer.execute.builds import build_of
from fuzzer.execute.child import build_text
from fuzzer.execute.limits import Limits
from fuzzer.execute.outcome import Outputs
from fuzzer.graph.case import Case
from fuzzer.graph.tensors import is_tensor
from fuzzer.operators.dtypes import is_float
from fuzzer.report.source import TooLarge, model_source
from fuzzer.report.templates import render
from fuzzer.text.machine import without_machine
from fuzzer.verdicts.limit_rule import is_out_of_memory
from fuzzer.vocabulary import Stage, Symptom
from storage.records import Evidence

LEAST_PATIENCE = 5  # seconds
NUMPYS_OWN = re.compile(r"(float|u?int|complex)(8|16|32|64|128)|bool|object")


def test_name(evidence: Evidence) -> str:
    subject = [
        evidence.culprit or "",
        evidence.operator,
        *(evidence.conditions or [evidence.symptom]),
    ]
    return "_".join(re.findall(r"[a-z0-9]+", " ".join(subject).lower())[:8])


def docstring(text: str) -> str:
    return ascii(without_machine(text))[1:-1].replace('"', r"\"")


@dataclass(frozen=True)
class Needs:
    """What a script must do beyond the usual. Each adds lines, so none is there without cause."""

    sequences: bool
    narrow_inputs: bool  # dtypes that ONNX Runtime does not take from numpy, or give back to it
    narrow_outputs: bool
    seconds: int | None
    memory_bytes: int | None
    dirty_memory: bool


@dataclass(frozen=True)
class Scripts:
    case: Case
    expected: Outputs
    evidence: Evidence
    limits: Limits

    def repro(self, dirty_memory: bool = False) -> str:
        return self._render("repro.py", dirty_memory, indent=0)

    def regression_test(self, dirty_memory: bool = False) -> str:
        name = test_name(self.evidence)
        return self._render("test_regression.py", dirty_memory, indent=4, name=name)

    def stage_at(self, script: str, line: int) -> Stage | None:
        """By the last part of the build's text that stands above this line of `repro.py`."""
        build, above = build_of(self.case), "\n".join(script.split("\n")[: max(line - 1, 0)])
        follows = {
            Stage.RUN: build_text.loading(build),
            Stage.COMPILE: build_text.importing(build),
            Stage.IMPORT: build_text.settings(build),
        }
        return next((stage for stage, part in follows.items() if f"\n{part}" in above), None)

    def _render(self, template: str, dirty_memory: bool, indent: int, **more: str) -> str:
        try:
            source = model_source(self.case, indent)
        except TooLarge:
            source = None
        tensors = [
            t for o in self.expected for t in (o if isinstance(o, list) else [o]) if is_tensor(t)
        ]
        loosest = loosest_tolerance(self.case)
        own = [loosest.in_dtype(tensor.dtype) for tensor in tensors if is_float(tensor.dtype)]
        limits, evidence = self.limits.scaled_to(self.case), self.evidence
        # What outlasts the limit may only be slow, and its reader's machine may be faster.
        patience = max(round(limits.cpu_seconds / 2), LEAST_PATIENCE)
        is_guarded = evidence.symptom == Symptom.OUT_OF_BOUNDS
        needs = Needs(
            sequences=any(isinstance(output, list) for output in self.expected),
            narrow_inputs=any(not NUMPYS_OWN.fullmatch(a.dtype.name) for a in self.case.feeds[0]),
            narrow_outputs=any(not NUMPYS_OWN.fullmatch(t.dtype.name) for t in tensors),
            seconds=patience if evidence.symptom == Symptom.TIMEOUT else None,
            memory_bytes=2 * limits.memory_bytes if is_out_of_memory(evidence.message) else None,
            dirty_memory=dirty_memory or is_guarded,  # an index may never have been written
        )
        build = build_of(self.case)
        is_ill_formed = evidence.symptom == Symptom.ILL_FORMED
        return render(
            template,
            title=docstring(evidence.title),
            source=source,
            guards=build_text.guards() if is_guarded else "",
            build=build_text.whole(build, is_guarded),
            verification=is_ill_formed
            and build_text.whole_verification(build, evidence.compiler_pass),
            has_weights=bool(build_text.weights(build)),
            has_recipe=bool(self.case.recipe),
            damage=evidence.identity in (SECOND_CALL, OVERWRITTEN_INPUT) and evidence.identity,
            output_count=len(self.expected),
            tolerance=max(own, default=None),
            by_reference=evidence.identity == BOTH_ENGINES,
            **asdict(needs),
            **more,
        )
