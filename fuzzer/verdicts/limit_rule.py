"""The rule for a build that outgrows our limit on time or memory."""

import re

from fuzzer.checks.failure import Failure
from fuzzer.checks.tester import Tester
from fuzzer.graph.case import Case
from fuzzer.graph.edits.extents import with_small_tensors
from fuzzer.verdicts.context import Diagnosis, VerdictContext
from fuzzer.vocabulary import Symptom, Verdict

BEYOND_A_LIMIT = "more time or memory than it is given"
# Such a case takes TVM a few seconds at most, so its size cannot explain why it meets a limit.
MOST_NODES, MOST_ELEMENTS = 40, 1 << 18

_OUT_OF_MEMORY = re.compile(r"bad_alloc|MemoryError|[Oo]ut of memory|Cannot allocate memory")


def is_out_of_memory(message: str | None) -> bool:
    return bool(_OUT_OF_MEMORY.search(message or ""))


def may_only_need_more(context: VerdictContext) -> Diagnosis | Failure | None:
    """Disputed if a large case meets a limit, unless a small copy of it meets the limit too."""
    failure, tester = context.failure, context.tester
    if not (failure.symptom is Symptom.TIMEOUT or is_out_of_memory(failure.message)):
        return None
    if _is_small(context.case, tester):
        return None
    may_try = context.repairs_left and context.case.weight <= MOST_NODES
    smaller = with_small_tensors(context.case) if may_try else None
    found = smaller and _is_small(smaller, tester) and tester.reproduce(failure, smaller)
    return found or beyond_a_limit(failure)


def beyond_a_limit(failure: Failure) -> Diagnosis:
    reason = (
        f"TVM has met Mutagraph's limit at the {failure.stage} stage ({failure.message}), and "
        "may only need more for a model of this size; --time-limit and --memory-limit raise it."
    )
    return Diagnosis(failure, Verdict.DISPUTED, reason, BEYOND_A_LIMIT)


def _is_small(case: Case, tester: Tester) -> bool:
    if case.weight > MOST_NODES or case.elements > MOST_ELEMENTS:
        return False
    return all(data.size <= MOST_ELEMENTS for data in tester.oracle.abridged_values(case).values())
