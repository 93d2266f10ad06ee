"""What a report says of a case that it cannot show as it is."""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from string import digits

from fuzzer.graph.case import Case
from fuzzer.graph.edits.anonymity import WORD, private_words
from fuzzer.graph.edits.generated_values import own_strings
from fuzzer.text.machine import without_machine
from storage.records import Evidence

_NUMBER = re.compile(r"(?<![\w.])(?:0x\w+|\d+(?:\.\d*)?(?:e[+-]?\d+)?)", re.IGNORECASE)


class Omission(StrEnum):
    """What an issue leaves out, as it tells its reader."""

    GRAPH = "The model is private, and no small part of it is at hand that can be shared."
    VALUES = (
        "The model is private. The graph below has generated names and values, and only the "
        "private ones are known to show the fault."
    )
    UNTRIED = (
        "**Read before filing.** The case may be private, so its names and values have been "
        "replaced. The failure has not been seen with these; `mutagraph report` tries that."
    )


def redacted(text: str, case: Case) -> str:
    """Without any number, or any word of the case's own. TVM may add digits to a name."""
    words = [*private_words(case), *WORD.findall(" ".join(own_strings(case)))]
    stems = {word.lower().rstrip(digits) or word for word in words}

    def hidden(word: re.Match[str]) -> str:
        return "…" if (word[0].lower().rstrip(digits) or word[0]) in stems else word[0]

    return _NUMBER.sub("N", WORD.sub(hidden, without_machine(text)))


def redacted_evidence(evidence: Evidence, case: Case) -> Evidence:
    changed = _with_quotations(evidence, lambda text: redacted(text, case))
    return replace(changed, expected=None, actual=None)


def reworded(evidence: Evidence, change: Callable[[str], str]) -> Evidence:
    """With a change to all its text that comes from a model, from TVM or from TVM's source."""
    changed = _with_quotations(evidence, change)
    return replace(
        changed,
        source=changed.source and change(changed.source),
        raised_at=changed.raised_at and change(changed.raised_at),
        place=changed.place and replace(changed.place, excerpt=change(changed.place.excerpt)),
    )


def _with_quotations(evidence: Evidence, change: Callable[[str], str]) -> Evidence:
    """With a change to the text that may quote the case."""
    return replace(
        evidence,
        title=change(evidence.title),
        reason=change(evidence.reason),
        conditions=tuple(map(change, evidence.conditions)),
        message=evidence.message and change(evidence.message),
        place=evidence.place and replace(evidence.place, why=change(evidence.place.why)),
    )
