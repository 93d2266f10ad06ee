"""Which signatures have one cause, and so belong to one finding."""

from dataclasses import replace
from difflib import SequenceMatcher

from fuzzer.judge.messages import without_quotations
from fuzzer.operators.families import BROADCASTING, SELECTING, family
from fuzzer.operators.schemas import are_twins, is_required
from fuzzer.shrink.size import STAND_INS
from fuzzer.triage.conditions import EXACT_SUBJECTS, subject
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Stage, Symptom, Verdict

WORDS_IN_COMMON = 0.75


def same_cause(one: Signature, other: Signature) -> bool:
    if one.verdict is not other.verdict:
        return False
    if one.culprit or other.culprit:
        return _cause_in_a_step(one) == _cause_in_a_step(other)
    if not one.verdict.is_worth_shrinking:
        return one.identity == other.identity
    if "names" in one.conditions | other.conditions:
        # A misread name breaks whatever comes next. Names of dims and of values are read apart.
        are_both_named = "names" in one.conditions & other.conditions
        return are_both_named and _has_open_dim(one) == _has_open_dim(other)
    if one.symptom.is_error or other.symptom.is_error:
        return _same_error(one, other)
    return _same_trigger(one, other) and (
        one.identity == other.identity or _one_crashed(one, other)
    )


def generalises(one: Signature, other: Signature) -> bool:
    """Whether a wrong result is the other one, with less to it."""
    is_simpler = one.operator == other.operator and one.conditions < other.implications
    return one.symptom.is_wrong_result and is_simpler and same_cause(one, other)


def _cause_in_a_step(signature: Signature) -> tuple[object, ...]:
    """An error goes by its place. A wrong result goes by what the step had to work on."""
    is_told_apart = signature.symptom.is_error or signature.verdict is not Verdict.BUG
    if signature.holds_for_any_graph and not is_told_apart:
        # Memory that was never written gives wrong values, a spoilt second call or a crash.
        is_in_the_compiler = signature.identity == Stage.COMPILE
        return signature.culprit, is_in_the_compiler, signature.follows_other_actions
    if signature.identity and signature.symptom is not Symptom.CRASH:
        return signature.culprit, signature.identity
    operators = {signature.operator, *(key.removeprefix("node=") for key in _producers(signature))}
    options = {key for key in signature.conditions if key.startswith(("option", "step="))}
    return signature.culprit, frozenset(map(family, operators - {*STAND_INS})), frozenset(options)


def _same_error(one: Signature, other: Signature) -> bool:
    is_one_operator = one.operator == other.operator
    are_related = one.conditions == other.conditions or bool(one.subjects & other.subjects)
    if one.identity == other.identity:
        if one.is_raised_in_python:  # a line that many converters share can fail in many ways
            return is_one_operator or _are_worded_alike(one, other)
        is_unconditional = not (one.conditions and other.conditions)
        are_dynamic = _is_dynamic(one) and _is_dynamic(other)
        return are_related or (is_one_operator and (is_unconditional or are_dynamic))
    if one.symptom is not other.symptom:
        return False
    if is_one_operator and one.conditions and one.conditions == other.conditions:
        return True  # a converter that overlooks something can trip on many lines
    # A converter repeats its mistakes in each of its versions, and many trip over one result.
    share_a_producer = bool(_producers(one) & _producers(other) - {"node=Shape"})
    has_one_origin = share_a_producer or family(one.operator) == family(other.operator)
    return has_one_origin and are_related and _are_worded_alike(one, other)


def _are_worded_alike(one: Signature, other: Signature) -> bool:
    """TVM's messages quote the expression that is at fault."""
    ours, theirs = (without_quotations(each.gist).split() for each in (one, other))
    return SequenceMatcher(None, ours, theirs).ratio() > WORDS_IN_COMMON


def _has_open_dim(signature: Signature) -> bool:
    return "open dim" in signature.implications


def _is_dynamic(signature: Signature) -> bool:
    """Whether it needs something that is unknown until run time."""
    return _has_open_dim(signature) or any(k.startswith("run-time") for k in signature.conditions)


def _same_trigger(one: Signature, other: Signature) -> bool:
    if _reduces_nothing(one) and _reduces_nothing(other):
        return True
    if one.operator != other.operator:
        return _survives_swapping_the_operator(one, other)
    if one.symptom.is_wrong_result and one.identity and one.identity == other.identity:
        return True
    if one.conditions == other.conditions:
        return bool(one.conditions) or one.symptom is other.symptom
    one, other = _at_any_precision(one), _at_any_precision(other)
    if one.conditions <= other.implications or other.conditions <= one.implications:
        # With no conditions, it needs values that the vocabulary has no word for.
        needs_only_values = one.symptom is other.symptom and not _settings(one) | _settings(other)
        return bool(one.conditions & other.conditions) or needs_only_values
    differing = one.conditions ^ other.conditions
    subjects = {subject(key) for key in differing}
    if _swaps_one_condition(one, other):
        return True
    if len(differing) == len(subjects) == 2 and one.symptom is other.symptom:
        return are_twins(one.operator, *subjects)
    # The same undo cures both, and nothing sets them apart but the value of a setting.
    return one.subjects == other.subjects and not subjects & EXACT_SUBJECTS


def _swaps_one_condition(one: Signature, other: Signature) -> bool:
    """Whether what they share is the cause, and the rest is two ways to bring it out."""
    shared, differing = one.conditions & other.conditions, one.conditions ^ other.conditions
    if one.symptom is not other.symptom or not shared or len(differing) != 2:
        return False
    subjects = {subject(key) for key in differing}
    if subjects & EXACT_SUBJECTS:
        return subjects == {"dtype"} or differing == {"values=zero", "values=negative"}
    return len(shared) > 1


def _at_any_precision(signature: Signature) -> Signature:
    """A small error shows in float64 on any values, and in float32 only where values cancel."""
    is_matter_of_degree = signature.symptom is Symptom.WRONG_VALUE and len(_settings(signature)) > 1
    needless = {"dtype=float64"} if is_matter_of_degree else set()
    return replace(signature, conditions=signature.conditions - needless)


def _reduces_nothing(signature: Signature) -> bool:
    """Values from no values: an empty reduction, whichever operator holds it."""
    is_empty = "empty" in signature.conditions and not _producers(signature)
    return signature.symptom is Symptom.WRONG_VALUE and is_empty


def _survives_swapping_the_operator(one: Signature, other: Signature) -> bool:
    if _have_one_producer(one, other):
        return True
    if "node=Shape" in one.conditions & other.conditions:
        # An elementwise converter has one way with shapes, however they were picked apart.
        are_elementwise = BROADCASTING.issuperset([one.operator, other.operator])
        if are_elementwise and one.symptom is other.symptom is Symptom.WRONG_SHAPE:
            return True
    if SELECTING.issuperset([one.operator, other.operator]):
        return "values=infinity" in one.conditions & other.conditions or _are_siblings(one, other)
    return _are_siblings(one, other)


def _are_siblings(one: Signature, other: Signature) -> bool:
    if family(one.operator) != family(other.operator):
        return False
    settings = _settings(one)
    if settings != _settings(other):
        return False
    if settings and not any(subject(key) == "dtype" for key in settings):
        return True  # Abs shows only on negative values, Log on any
    return bool(one.conditions) and one.conditions == other.conditions


def _have_one_producer(one: Signature, other: Signature) -> bool:
    """Shape is left out: each converter that is fed one goes wrong in a way of its own."""
    producers = _producers(one)
    return bool(producers) and producers == _producers(other) and "node=Shape" not in producers


def _producers(signature: Signature) -> set[str]:
    return {key for key in signature.conditions if subject(key) == "node"}


def _settings(signature: Signature) -> set[str]:
    """Without what every model must choose, such as the direction of a shift."""
    subjects = {key: subject(key) for key in signature.conditions}
    return {
        key
        for key, name in subjects.items()
        if name != "values" and not is_required(signature.operator, name)
    }


def _one_crashed(one: Signature, other: Signature) -> bool:
    """Reading out of bounds gives a wrong value one time and a crash the next."""
    return Symptom.CRASH in (one.symptom, other.symptom)


def same_cause_across_builds(one: Signature, other: Signature) -> bool:
    """Line numbers differ between builds, so an error goes by its file and its words."""
    return same_cause(_without_line(one), _without_line(other))


def _without_line(signature: Signature) -> Signature:
    if not signature.is_raised_in_python:
        return signature
    words = without_quotations(signature.gist)
    return replace(signature, identity=f"{signature.identity.partition(':')[0]} {words}")
