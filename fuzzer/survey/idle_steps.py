"""A step that a TVM has switched off, so that its failures pass without being cured."""

from itertools import chain
from random import Random

from fuzzer.execute.engines import Engines
from fuzzer.execute.outcome import Fault
from fuzzer.graph.case import Case
from fuzzer.mutate.growth.grower import graphs_for
from fuzzer.recipes.steps import Form
from fuzzer.survey.neighbours import neighbours

GRAPHS_TRIED = 40


def is_switched_off(case: Case, engines: Engines) -> bool:
    """Whether its culprit changes no module. A right fix may well leave this one as it is."""
    if not case.recipe or (step := case.recipe.steps[-1]).kind.form is Form.SETTING:
        return False  # an option of the build never shows in the module
    near = (each.valid.case for each in neighbours(case, engines.oracle))
    grown = graphs_for(step.name, GRAPHS_TRIED, engines.oracle, Random(0))
    tried = (each.with_recipe(case.recipe) for each in chain([case], near, grown))
    return not any(_changes_the_module(each, engines) for each in tried)


def _changes_the_module(case: Case, engines: Engines) -> bool:
    """Whether its culprit does."""
    made = engines.tvm.fingerprint(case, lowers=False)
    without = case.with_recipe(case.recipe.without_culprit())
    return not isinstance(made, Fault) and made != engines.tvm.fingerprint(without, lowers=False)
