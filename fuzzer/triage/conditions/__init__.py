"""The closed vocabulary of what can be unusual about a case, each with the edit that undoes it."""

from fuzzer.graph.case import Case
from fuzzer.triage.condition_kinds import About, Group, Kind
from fuzzer.triage.conditions import boundaries, recipe, settings, tensors, wiring
from fuzzer.triage.conditions.condition import Condition

__all__ = ["About", "Condition", "Group", "Kind", "conditions"]

# In the order in which a title names them.
_FINDERS = [
    recipe.other_actions,
    recipe.odd_options,
    wiring.other_nodes,
    settings.given_arguments,
    settings.negative_settings,
    settings.fractional_factors,
    settings.extreme_settings,
    boundaries.odd_resampling,
    boundaries.tied_values,
    settings.optional_outputs,
    wiring.odd_kinds,
    wiring.repeated_operands,
    tensors.odd_dtypes,
    tensors.odd_shapes,
    tensors.shape_relations,
    tensors.odd_values,
    wiring.odd_names,
    wiring.odd_spellings,
    wiring.old_opset,
    wiring.odd_pipeline,
]


def conditions(case: Case) -> dict[str, Condition]:
    """Everything unusual about a case, by key, whether or not a failure needs it."""
    found: dict[str, Condition] = {}
    for finder in _FINDERS:
        for condition in finder(case):
            found.setdefault(condition.key, condition)
    return found
