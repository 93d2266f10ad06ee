"""What an error's traceback says of its place."""

from collections.abc import Iterator

from fuzzer.blame.wrong_imports import Mistake
from fuzzer.checks.messages import (
    gist,
    offending_call,
    operator_frame,
    raising_frame,
    relax_operator,
    without_quotations,
)
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.outcome import Fault, Frame
from fuzzer.execute.traces import Line
from fuzzer.triage.conditions import Kind
from fuzzer.triage.places.meanings import BROADCASTING
from fuzzer.triage.places.passes import pass_that_matters
from fuzzer.triage.places.search import Cause, PlaceSearch, among, is_shared, site
from fuzzer.triage.places.source import (
    functions_around,
    is_importer,
    name_in_cpp,
    place_of_check,
    place_of_line,
    statement_at,
    text_of,
)
from fuzzer.vocabulary import Layer, Stage
from storage.records import Place


def raised_in_python(search: PlaceSearch) -> Cause | None:
    """The line of the importer, a legaliser or TOPI that raised, or whose callee did."""
    frame, check = _frame_at_fault(search.frames), _check(search)
    if frame is None or _is_refused_call(search):
        return None
    line = _line(frame)
    if check and "cpp." in text_of(line):
        place = place_of_check(check, Layer.OPERATOR, f"TOPI's {frame.function} raises in C++.")
        return Cause(place, (check.short_file, *search.trigger.words))
    verb = "raises" if search.failure.symptom.is_error else "never returns"
    why = f"This line {verb}, and the node's operands are as they should be."
    place = among([place_of_line(line, why), *_callers(frame, search.frames)], why)
    span = search.last_converter
    operator = span.name if span and not span.has_returned else ""
    # A line that the converters of unlike operators share can fail in many ways.
    is_own = site(place, with_siblings=False) == operator or not is_importer(line.file)
    way = "" if is_own else without_quotations(gist(search.failure.message or ""))
    return Cause(place, (site(place), statement_at(line), way), operator=operator)


def refused_call(search: PlaceSearch) -> Cause | None:
    """A converter has made a call that Relax's checks refuse."""
    span, check = search.last_converter, _check(search)
    if not (span and check and _is_refused_call(search)):
        return None
    if search.needs(Kind.OPEN_DIM, Kind.UNNAMED_DIM) and "/relax/op/" in check.file:
        why = "Relax's type inference refuses a symbolic dim, and takes the call with a number."
        place = place_of_check(check, Layer.OPERATOR, why)
        return Cause(place, (name_in_cpp(check), "symbolic"))
    call = relax_operator(search.failure.message or "") or "call"
    why = f"The converter makes a {call} that Relax's {name_in_cpp(check)} refuses."
    frame = operator_frame(search.frames)
    place = (
        place_of_line(_line(frame), why)
        if frame and is_importer(frame.file)
        else search.converter_place(span, why)
    )
    return Cause(place, (site(place), name_in_cpp(check)), operator=span.name)


def unknown_broadcast(search: PlaceSearch) -> Cause | None:
    """Relax cannot broadcast a symbolic dim. That is one rule, whichever converter calls it."""
    name = offending_call(search.failure.message or "") or ""
    unknown = search.first_import_with(Mistake.UNKNOWN_SHAPE)
    if not (unknown and name.removeprefix("relax.") in BROADCASTING):
        return None
    if unknown.node.op_type == "If" or not search.needs(Kind.OPEN_DIM, Kind.UNNAMED_DIM):
        return None
    why = f"Relax infers no shape where {name} broadcasts a symbolic dim, and cannot lower it then."
    headline = "A symbolic dim that may be 1 cannot be broadcast against another size"
    return Cause(Place(Layer.OPERATOR, None, name, None, why), ("unknown broadcast",), headline)


def failed_to_compile(search: PlaceSearch) -> Cause | None:
    """The pass or code generator that raised, unless an earlier pass has spoilt the module."""
    if search.failure.stage is not Stage.COMPILE:
        return None
    if search.failure.symptom.is_error and (cause := pass_that_matters(search, relax_only=True)):
        return cause
    with search.tester.engines.tvm.hurried():
        fault = search.tester.engines.tvm.run(search.case, TvmPath.STOCK, trace_passes=True)
    running = fault.compiler_pass if isinstance(fault, Fault) else ""
    layer, check = Layer.PASS if running else Layer.CODEGEN, _check(search)
    why = f"It fails in {running or 'code generation'}, and all that we can see before is right."
    if check is None:
        place = Place(layer, None, running or None, None, why)
        return Cause(place, (running, search.failure.symptom, search.failure.operator))
    place = Place(layer, check.short_file, running or name_in_cpp(check), check.line, why)
    return Cause(place, (running, name_in_cpp(check), *search.trigger.words))


def _check(search: PlaceSearch) -> Frame | None:
    frame = raising_frame(search.frames)
    return frame if frame and not frame.is_python else None


def _is_refused_call(search: PlaceSearch) -> bool:
    check = _check(search)
    is_of_relax = check is not None and "/relax/" in check.file
    return is_of_relax and search.failure.stage is Stage.IMPORT


def _callers(frame: Frame, frames: tuple[Frame, ...]) -> Iterator[Place]:
    """The lines that led to a frame, since a helper may only trip over what it is given."""
    while caller := operator_frame(frames := frames[: frames.index(frame)]):
        frame = caller
        if not any(map(is_shared, functions_around(_line(frame)))):
            yield place_of_line(_line(frame), "")


def _frame_at_fault(frames: tuple[Frame, ...]) -> Frame | None:
    """The innermost line of an operator's code, or its caller if a helper raised on purpose."""
    frame = operator_frame(frames)
    if frame is None:  # the importer's loop itself, or a converter that fails as it returns
        own = (each for each in reversed(frames) if is_importer(each.file))
        return next((each for each in own if not text_of(_line(each)).startswith("raise e")), None)
    around = functions_around(_line(frame))
    is_helper = bool(around) and "." not in around[0].name and is_importer(frame.file)
    if is_helper and text_of(_line(frame)).startswith("raise"):
        return operator_frame(frames[: frames.index(frame)]) or frame
    return frame


def _line(frame: Frame) -> Line:
    return Line(frame.file, frame.line)
