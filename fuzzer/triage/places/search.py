"""A minimal failure, and the evidence about its place that has been gathered so far."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from fuzzer.blame.wrong_imports import Mistake, WrongImport, wrong_imports
from fuzzer.checks.failure import Failure
from fuzzer.checks.tester import Tester
from fuzzer.execute.outcome import Fault, Frame
from fuzzer.execute.traces import Line, Span, SpanKind, Trace
from fuzzer.graph.case import Case
from fuzzer.graph.edits.cuts import Values
from fuzzer.operators.families import WRITTEN_ALIKE, family
from fuzzer.triage.conditions import Condition, Kind
from fuzzer.triage.places.source import (
    Function,
    functions_around,
    is_importer,
    place_of_line,
    text_of,
)
from fuzzer.triage.places.trigger import Trigger, trigger_of
from fuzzer.triage.signature import telling_operator
from fuzzer.vocabulary import Layer
from storage.records import Place

NO_TRACE = Trace((), {}, {}, None, ())
# Code that runs for every node or kernel is an unlikely place for the fault of one.
_SHARED_FILES = ("/common.py", "/utils.py", "/tag.py")
_SHARED_FUNCTIONS = ("ONNXGraphImporter.", "OnnxOpConverter.", "onnx_input.", "_get_convert_map")
_MAKES_A_TENSOR = r"\b(te\.(compute|extern)|topi\.[\w.]+)\("


@dataclass(frozen=True)
class Cause:
    place: Place
    key: tuple[str, ...]  # of names and words, since line numbers differ between builds
    headline: str = ""  # where the place says more than the symptom does
    effect: str = ""  # for a title, in place of the symptom
    operator: str = ""  # at fault, if it is not the one that trips

    @property
    def text(self) -> str:
        """The key, as the database has it."""
        return " | ".join(filter(None, self.key))


@dataclass
class PlaceSearch:
    failure: Failure
    needed: Sequence[Condition]
    tester: Tester
    _cured: dict[Condition, Trace] = field(default_factory=dict)

    @property
    def case(self) -> Case:
        return self.failure.case

    @property
    def frames(self) -> tuple[Frame, ...]:
        fault = self.failure.evidence
        return (fault.frames or self.trace.stuck) if isinstance(fault, Fault) else ()

    def needs(self, *kinds: Kind) -> bool:
        return any(condition.kind in kinds for condition in self.needed)

    @cached_property
    def trigger(self) -> Trigger:
        return trigger_of(self.case, self.needed)

    @cached_property
    def trace(self) -> Trace:
        return self.trace_of(self.case)

    def trace_of(self, case: Case | None) -> Trace:
        """A case's trace. It covers only the import if TVM dies as it lowers the case."""
        if (valid := self.tester.oracle.accept(case)) is None:
            return NO_TRACE
        tvm = self.tester.engines.tvm
        return tvm.trace(valid.case) or tvm.trace(valid.case, lowers=False) or NO_TRACE

    @cached_property
    def expected(self) -> Values:
        return self.tester.oracle.values(self.case)

    @cached_property
    def wrong_imports(self) -> list[WrongImport]:
        return list(wrong_imports(self.case, self.trace, self.expected))

    def first_import_with(self, mistake: Mistake) -> WrongImport | None:
        return next((each for each in self.wrong_imports if each.mistake is mistake), None)

    @property
    def first_harmful_import(self) -> WrongImport | None:
        return next((each for each in self.wrong_imports if not each.mistake.may_be_harmless), None)

    def trace_without(self, condition: Condition) -> Trace | None:
        """The trace with a condition undone. None unless that cures the failure."""
        if condition not in self._cured:
            self._cured[condition] = self.trace_of(self._cure(condition))
        return self._cured[condition] if self._cured[condition].spans else None

    def _cure(self, condition: Condition) -> Case | None:
        valid = (case for case in condition.undo() if self.tester.oracle.accept(case))
        first = next(valid, None)
        return None if self.tester.reproduce(self.failure, first) else first

    @cached_property
    def own_lines(self) -> set[Line]:
        """The lines of TVM that the failing case runs, and no cured case does."""
        cured = [trace.lines for each in self.needed if (trace := self.trace_without(each))]
        return self.trace.lines.difference(*cured) if cured else set()

    @cached_property
    def last_converter(self) -> Span | None:
        """The converter that raised, or else that of the node that the failure is blamed on."""
        spans = [span for span in self.trace.spans if span.kind is SpanKind.NODE]
        if spans and not spans[-1].has_returned:
            return spans[-1]
        operator = telling_operator(self.failure)
        return next((span for span in reversed(spans) if span.name == operator), None)

    def kernel_lines(self, name: str | None = None) -> list[Line]:
        """The lines that lower one Relax operator or all. A `call_tir` is a converter's own."""
        own = name in (None, "relax.call_tir")
        return [
            line
            for span in self.trace.spans
            if name in (None, span.name) or (own and span.kind is SpanKind.NODE)
            for line in span.lines
            if not is_importer(line.file) and "/dispatch_" not in line.file  # which sees every call
        ]

    def likeliest_lines(self, lines: Iterable[Line]) -> list[Line]:
        """One for each function. First come those with a line that only the failing case runs,
        then those that make tensors, and then the busiest."""
        by_function: dict[Function, list[Line]] = defaultdict(list)
        for line in dict.fromkeys(lines):
            for function in functions_around(line)[:1]:
                by_function[function].append(line)

        def rank(function: Function) -> tuple[bool, bool, bool, int]:
            its = by_function[function]
            makes_tensors = any(re.search(_MAKES_A_TENSOR, text_of(line)) for line in its)
            is_usual = self.own_lines.isdisjoint(its)
            return is_shared(function), is_usual, not makes_tensors, -len(its)

        ranked = (by_function[function] for function in sorted(by_function, key=rank))
        return [next((line for line in its if line in self.own_lines), its[-1]) for its in ranked]

    def kernel_places(self, call: str | None) -> list[Place]:
        """Places in a Relax operator's kernel, the likeliest first. Its name stands for C++."""
        lines = self.likeliest_lines(self.kernel_lines(call))
        hands_on = [line for line in lines if _only_hands_on(line)]
        in_cpp = [Place(Layer.OPERATOR, None, call, None, "")] if call else []
        own = [place_of_line(line, "") for line in lines if line not in hands_on]
        return [*own, *in_cpp, *(place_of_line(line, "") for line in hands_on)]

    def converter_place(self, span: Span, why: str) -> Place:
        """A converter's likeliest line, or its operator if other code has converted it."""
        lines = self.likeliest_lines(line for line in span.lines if is_importer(line.file))
        if not lines or (span.has_returned and is_shared(functions_around(lines[0])[0])):
            return Place(Layer.IMPORTER, None, span.name, None, why)
        return place_of_line(lines[0], why)


def site(place: Place, with_siblings: bool = True) -> str:
    """A place's name in a key: a converter's class, for all its versions, or a function."""
    owner = (place.function or "").partition(".")[0]
    return family(owner) if with_siblings and owner in WRITTEN_ALIKE else owner


def among(candidates: Sequence[Place], why: str) -> Place:
    """The first candidate, which names the others if there are several."""
    names = tuple(dict.fromkeys(each.function for each in candidates if each.function))
    return replace(candidates[0], why=why, candidates=names[:4] if len(names) > 1 else ())


def is_shared(function: Function) -> bool:
    return function.file.endswith(_SHARED_FILES) or function.name.startswith(_SHARED_FUNCTIONS)


def _only_hands_on(line: Line) -> bool:
    """Whether a line only calls C++, or a function that it was given."""
    around = functions_around(line)
    return is_shared(around[0]) or around[-1].name.endswith("call_te") or "cpp." in text_of(line)
