"""A step that a change has switched off, so that its failures pass without being cured."""

from itertools import chain
from random import Random

from fuzzer.execute.engines import Engines
from fuzzer.execute.outcome import Fault
from fuzzer.graph.case import Case
from fuzzer.triage.neighbours import neighbours
from fuzzer.verify.aim import graphs_for
from fuzzer.verify.comparison import Comparison

GRAPHS_TRIED = 40


def is_switched_off(case: Case, comparison: Comparison) -> bool:
    """Whether its culprit now changes no module. A right fix may well leave this one as it is."""
    if not case.recipe:
        return False
    made, without = _with_and_without_culprit(case, comparison.base)
    if made == without:  # an option of the build never shows in the module
        return False
    oracle = comparison.changed.oracle
    near = (each.valid.case for each in neighbours(case, oracle))
    grown = graphs_for(case.recipe.steps[-1].name, GRAPHS_TRIED, oracle, Random(0))
    tried = (each.with_recipe(case.recipe) for each in chain([case], near, grown))
    pairs = (_with_and_without_culprit(each, comparison.changed) for each in tried)
    return all(isinstance(made, Fault) or made == without for made, without in pairs)


def _with_and_without_culprit(case: Case, engines: Engines) -> list[int | Fault]:
    both = [case, case.with_recipe(case.recipe.without_culprit())]
    return [engines.tvm.fingerprint(each, lowers=False) for each in both]
