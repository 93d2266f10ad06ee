"""A finding's title: the operator, what goes wrong, and when."""

import textwrap
from collections.abc import Sequence

import numpy as np

from fuzzer.graph.arguments import leaf_operands
from fuzzer.graph.case import Case
from fuzzer.graph.text import python_values
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import NOT_A_SEQUENCE, OVERWRITTEN_INPUT, SECOND_CALL, Failure
from fuzzer.shrink.size import STAND_INS, plain_values
from fuzzer.triage.conditions import Condition, subject
from fuzzer.triage.signature import telling_operator
from fuzzer.vocabulary import Symptom, Verdict

MAX_QUOTE = 70
MAX_VALUES = 4

_WHAT: dict[str, str] = {
    NOT_A_SEQUENCE: "mixes up a tensor and a sequence",
    SECOND_CALL: "spoils the second call",
    OVERWRITTEN_INPUT: "overwrites an input",
    Symptom.WRONG_VALUE: "gives wrong values",
    Symptom.WRONG_SHAPE: "gives the wrong shape",
    Symptom.WRONG_DTYPE: "gives the wrong dtype",
    Symptom.IMPORT_ERROR: "fails to import",
    Symptom.COMPILE_ERROR: "fails to compile",
    Symptom.RUN_ERROR: "fails at run time",
    Symptom.CRASH: "crashes at the {stage} stage",
    Symptom.TIMEOUT: "hangs at the {stage} stage",
}


def title(diagnosis: Diagnosis, needed: Sequence[Condition]) -> str:
    failure = diagnosis.failure
    operator = telling_operator(failure)
    if failure.culprit:
        return _of_a_step(diagnosis, needed)
    if diagnosis.verdict is Verdict.UNSUPPORTED:
        return f"{operator} is declined: {_quote(failure.message or '')}"
    if diagnosis.verdict is Verdict.UNSPECIFIED:
        return f"{operator} differs in {diagnosis.topic}"
    others = [c.text for c in needed if c.key.startswith("node=")]
    keys = {c.key for c in needed}
    said = (c for c in needed if f"run-time {c.key}" not in keys)  # which says that it is given
    details = [c.text for c in said if not c.key.startswith("node=")]
    if failure.symptom is Symptom.WRONG_VALUE and not others:
        names_values = any(key.startswith("values=") for key in keys)
        details += [] if names_values else _odd_operands(failure.case)
        details = details or ["ordinary inputs"]
    words = [operator]
    if others:
        words.append(f"after {_listed(others)}")
    words.append(_what(failure))
    if details:
        words.append(f"with {_listed(details)}")
    elif failure.message:
        words[-1] += f": {_quote(failure.message)}"
    return " ".join(words)


def _of_a_step(diagnosis: Diagnosis, needed: Sequence[Condition]) -> str:
    """The culprit comes first, and then the operators that it goes wrong on."""
    failure = diagnosis.failure
    if not diagnosis.verdict.is_worth_shrinking or diagnosis.topic:
        return f"{failure.culprit}: {diagnosis.topic or _quote(failure.message or '')}"
    earlier = [c.text for c in needed if subject(c.key) == "step"]
    details = [c.text for c in needed if subject(c.key) not in ("step", "node")]
    operators = dict.fromkeys(n.op_type for n in failure.case.nodes if n.op_type not in STAND_INS)
    words = [failure.culprit or "", *([f"after {_listed(earlier)}"] if earlier else [])]
    words.append(_what(failure))
    words += [f"on {_listed([*operators])}"] if operators else []
    words += [f"with {_listed(details)}"] if details else []
    quote = f": {_quote(failure.message)}" if failure.message and not details else ""
    return " ".join(words) + quote


def _what(failure: Failure) -> str:
    return _WHAT.get(failure.identity) or _WHAT[failure.symptom].format(stage=failure.stage)


def _odd_operands(case: Case) -> list[str]:
    """The shrinker has made every value plain that it could, so those that are left matter."""
    names = {name for name, pair in plain_values(case).items() if not np.array_equal(*pair)}
    odd = [(a.name, case.data(leaf)) for a, leaf in leaf_operands(case) if leaf.name in names]
    return [
        f"{name}={python_values(data)}" if data.size <= MAX_VALUES else f"certain {name}"
        for name, data in odd
    ]


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _quote(message: str) -> str:
    kind, _, text = message.partition(": ")
    return textwrap.shorten(text if " " in text else f"{kind} {text}", MAX_QUOTE, placeholder=" …")
