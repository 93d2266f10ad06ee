"""The rule of well-formedness that a verifier's error is about, in words that quote no model."""

import re

from fuzzer.checks.messages import gist, readable, without_quotations

# These messages quote names with no marks around them, so they cannot be masked.
_RULES = {
    r"annotated as pure but contains an impure call": "an impure call in a pure function",
    r"occurs within a dataflow block": "an impure call in a dataflow block",
    r"cannot be used as a dependent type": "a dataflow variable in a type",
    r"is used outside DataflowBlock": "a dataflow variable used outside its block",
    r"is defined outside DataflowBlock": "a dataflow variable defined outside a dataflow block",
    r"If nodes are not allowed": "an If in a dataflow block",
    r"annotations must be correct|cannot be assigned to a variable": "a wrong type annotation",
    r"must be able to have its \w+ inferred": "a call whose type cannot be inferred",
    r"Operator-specific validation": "a call that its operator rejects",
    r"ANF form|must be (a )?leaf expression|\(FNormalize\)": "an expression that is not normalised",
    r"is used as a parameter in both": "one parameter in two functions",
    r"is not equal to name in gsymbol": "a function with two names",
    r"Loop iterator var": "a loop's variable used across a block's boundary",
    r"TIR is ill-formed: buffer": "a buffer used where it is not declared",
    r"undefined variable|is not defined": "a variable used where it is not defined",
    r"definitions of variable|defined more than once|loop_vars_\.find": "a variable defined twice",
    r"TIR (Tensor|Buffer)Load": "a load that does not fit its buffer",
}


def broken_rule(message: str) -> str:
    text = " ".join(message.split())
    known = (rule for pattern, rule in _RULES.items() if re.search(pattern, text))
    return next(known, None) or without_quotations(gist(readable(message).partition(": ")[2]))
