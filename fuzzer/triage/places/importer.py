"""Evidence that a fault lies in the importer."""

import re

from fuzzer.execute.traces import Line, Span, SpanKind
from fuzzer.graph.arguments import arguments, schema_of
from fuzzer.graph.case import name_of
from fuzzer.graph.cuts import freeze
from fuzzer.graph.draft import Draft
from fuzzer.graph.names import symbols, with_plain_names
from fuzzer.judge.strays import Astray, Stray, misreads_dims
from fuzzer.operators.schemas import parameter
from fuzzer.triage.conditions import About
from fuzzer.triage.places.inquiry import Cause, Inquiry, site
from fuzzer.triage.places.source import functions_around, place_of_line, text_of
from fuzzer.triage.places.trigger import first_twin
from fuzzer.vocabulary import Stage


def misread_dims(inquiry: Inquiry) -> Cause | None:
    if not (misreads_dims(inquiry.failure, inquiry.tester) and inquiry.trace.spans):
        return None
    is_named = not all(name.isidentifier() for name in symbols(inquiry.case))
    plainer = with_plain_names(inquiry.case) if is_named else None
    usual = inquiry.trace_of(plainer).lines
    lines = inquiry.trace.spans[0].lines
    # The function that reads the dims, unless a name's spelling takes the importer further.
    reader = next((each for each in lines if "dim_param" in text_of(each)), lines[-1])
    own = (each for each in lines[lines.index(reader) :] if usual and each not in usual)
    line = next(own, reader)
    why = "The dims that the importer gives the inputs do not fit them."
    headline = (
        "The importer misreads a dim whose name is an expression"
        if is_named
        else "The importer takes different unnamed or empty dims for one"
    )
    return Cause(place_of_line(line, why), ("dims", "named" if is_named else "unnamed"), headline)


def ignored_argument(inquiry: Inquiry) -> Cause | None:
    certain = (each for each in inquiry.strays if not each.how.may_be_harmless)
    stray = next(certain, None)
    span = inquiry.trace.span_that_made(name_of(stray.value)) if stray else inquiry.last_converter
    if span is None:
        return None
    source = "".join({f.text for line in span.lines for f in functions_around(line)[:1]})
    own = {a.name: a for a in arguments(inquiry.case) if a.node.op_type == span.name}
    for condition in inquiry.needed:
        argument = own.get(name := condition.subject)
        if condition.kind.about is not About.GIVEN_ARGUMENT or not (argument and argument.is_given):
            continue
        cured = inquiry.trace_without(condition)
        if cured and cured.module and cured.module == inquiry.trace.module:
            why = f"The model imports to the same Relax with {name} and without it."
        elif argument.is_attribute and not re.search(rf"[\"']{name}[\"']", source):
            why = f"The failure needs {name}, which the converter never reads."
        else:
            continue
        place = inquiry.converter_place(span, why)
        headline = f"{span.name} ignores {condition.key if argument.is_attribute else name}"
        return Cause(place, (site(place), "ignores", first_twin(inquiry.case, name)), headline)
    return None


def wrong_kind_of_value(inquiry: Inquiry) -> Cause | None:
    """A wrong shape is left for later, since Relax's type inference may have made it."""
    found = (s for s in inquiry.strays if not s.how.may_be_harmless)
    stray = next(found, None)
    return _of_stray(inquiry, stray) if stray and stray.how is not Astray.SHAPE else None


def wrong_shape(inquiry: Inquiry) -> Cause | None:
    stray = next((each for each in inquiry.strays if each.how is Astray.SHAPE), None)
    return _of_stray(inquiry, stray) if stray else None


def unknown_shape(inquiry: Inquiry) -> Cause | None:
    """Nothing can be legalised without a shape, and few converters can read such an operand."""
    if not inquiry.failure.symptom.is_error or inquiry.failure.stage is Stage.RUN:
        return None
    found = (each for each in inquiry.strays if each.how is Astray.UNKNOWN_SHAPE)
    is_imported = inquiry.failure.stage is Stage.COMPILE
    stray = next((each for each in found if is_imported or each.value.uses()), None)
    return _of_stray(inquiry, stray) if stray else None


def unexpected_scalar(inquiry: Inquiry) -> Cause | None:
    """A converter with lines of its own for a scalar is at fault itself if they go wrong."""
    consumer = inquiry.last_converter
    scalars = [each for each in inquiry.strays if each.how is Astray.SCALAR]
    given = [s for s in scalars if consumer and _is_read_by(s, consumer)]
    if not (consumer and consumer.caller and given):
        return None
    for is_constant in (False, True):
        draft = freeze(Draft(inquiry.case), [s.node for s in given], inquiry.expected, is_constant)
        usual = inquiry.trace_of(draft.finish()).lines
        if all(line in usual or _is_plumbing(line) for line in consumer.lines):
            why = (
                f"{given[0].node.op_type} returns {Astray.SCALAR}, and it is handed on as it is "
                f"to {consumer.name}'s converter, which treats it as a tensor."
            )
            headline = "A scalar taken from a shape reaches converters that expect a tensor"
            return Cause(place_of_line(consumer.caller, why), ("scalar",), headline)
    return None


def converter_chooses_wrongly(inquiry: Inquiry, span: Span, why: str) -> Cause:
    place, trigger = inquiry.converter_place(span, why), inquiry.trigger
    return Cause(place, (site(place, trigger.is_of_settings), "result", *trigger.words))


def _of_stray(inquiry: Inquiry, stray: Stray) -> Cause:
    operator, span = stray.node.op_type, inquiry.trace.span_that_made(name_of(stray.value))
    why = f"{operator} is the first node to go astray: it returns {stray.how}."
    if span is None:
        place = place_of_line(_line_that_converts(inquiry, operator), why)
    elif stray.how is Astray.NO_TENSOR and span.caller:  # a converter may return all its outputs
        why = f"{operator}'s converter returns a tuple, which is not unpacked."
        headline = "The importer does not unpack the outputs of a node in a branch"
        is_inner = stray.node.graph is not inquiry.case.graph
        return Cause(place_of_line(span.caller, why), ("unpacking",), headline * is_inner)
    else:
        place = inquiry.converter_place(span, why)
    position = stray.value.index() or 0
    # A converter can get a shape or a constant wrong in many ways, and a kind of value in one.
    has_ways = stray.how in (Astray.SHAPE, Astray.VALUE) and site(place) == operator
    ways = inquiry.trigger.words if has_ways and not position else ()
    key = (site(place) if span else operator, stray.how.name, "extra output" * bool(position))
    return Cause(place, (*key, *ways), _headline(inquiry, stray), operator=operator)


def _headline(inquiry: Inquiry, stray: Stray) -> str:
    schema, position = schema_of(inquiry.case, stray.node), stray.value.index() or 0
    operator = stray.node.op_type
    output = schema and parameter(schema.outputs, position).name
    if stray.how is Astray.NO_VALUE:  # then the importer keeps none of them
        return f"{operator} returns too few outputs"
    if position:
        return f"{operator} gives {stray.how} for its {output} output"
    is_shown = stray.how in (Astray.SHAPE, Astray.DTYPE, Astray.VALUE)
    is_shown = is_shown and inquiry.failure.symptom.is_wrong_result
    return "" if is_shown else f"{operator} returns {stray.how}"


def _line_that_converts(inquiry: Inquiry, operator: str) -> Line:
    """For an operator with no converter, which the loop over the nodes names itself."""
    lines = [x for span in inquiry.trace.spans if span.kind is SpanKind.GRAPH for x in span.lines]
    return next((x for x in lines if f"relax.{operator}(" in text_of(x)), lines[-1])


def _is_read_by(stray: Stray, span: Span) -> bool:
    readers = stray.value.consumers()
    return any(name_of(node.outputs[0]) in span.outputs for node in readers)


def _is_plumbing(line: Line) -> bool:
    """A raise or a handler runs only because something has gone wrong already."""
    return text_of(line).startswith(("raise", "except"))
