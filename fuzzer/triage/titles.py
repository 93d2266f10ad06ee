"""A finding's title: the operator, what goes wrong, and when."""

import textwrap

from fuzzer.judge.rules import Diagnosis
from fuzzer.triage.conditions import Condition
from fuzzer.triage.signature import telling_operator
from fuzzer.vocabulary import Symptom, Verdict

MAX_QUOTE = 70

_WHAT = {
    Symptom.WRONG_VALUE: "gives wrong values",
    Symptom.WRONG_SHAPE: "gives the wrong shape",
    Symptom.WRONG_DTYPE: "gives the wrong dtype",
    Symptom.IMPORT_ERROR: "fails to import",
    Symptom.COMPILE_ERROR: "fails to compile",
    Symptom.RUN_ERROR: "fails at run time",
    Symptom.CRASH: "crashes at the {stage} stage",
    Symptom.TIMEOUT: "hangs at the {stage} stage",
}


def title(diagnosis: Diagnosis, needed: list[Condition]) -> str:
    failure = diagnosis.failure
    operator = telling_operator(failure)
    if diagnosis.verdict is Verdict.UNSUPPORTED:
        return f"{operator} is declined: {_quote(failure.message or '')}"
    if diagnosis.verdict is Verdict.UNSPECIFIED:
        return f"{operator} differs in {diagnosis.topic}"
    others = [c.text for c in needed if c.key.startswith("node=")]
    details = [c.text for c in needed if not c.key.startswith("node=")]
    words = [operator]
    if others:
        words.append(f"after {_listed(others)}")
    words.append(_WHAT[failure.symptom].format(stage=failure.stage))
    if details:
        words.append(f"with {_listed(details)}")
    elif failure.message:
        words[-1] += f": {_quote(failure.message)}"
    return " ".join(words)


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _quote(message: str) -> str:
    kind, _, text = message.partition(": ")
    return textwrap.shorten(text if " " in text else f"{kind} {text}", MAX_QUOTE, placeholder=" …")
