"""Draw a recipe that puts one step to the test, in an order that TVM supports."""

from random import Random
from typing import Any

from fuzzer.graph.case import Case
from fuzzer.graph.edits.extents import open_dims
from fuzzer.mutate.table import WEIGHTS
from fuzzer.recipes.order import unpromised_order
from fuzzer.recipes.recipe import Recipe, Step
from fuzzer.recipes.steps import STEPS, Form, Position
from fuzzer.vocabulary import Focus

COMPANIONS = (0, 0, 0, 0, 1, 1, 2)  # passes interact, but each also hides the next
KEPT_PARAMETERS_SHARE = 0.35

_KEEP_PARAMETERS = Step.of("from_onnx", {"keep_params_in_input": True})
_ZERO = Step.of("pipeline", {"name": "zero"})
_LEGALISE = Step("LegalizeOps")
_COMPANIONS = [
    name
    for name, kind in STEPS.items()
    if kind.form is Form.PASS and kind.position is not Position.AFTER_LEGALISING
    if not (kind.loss or kind.legalises)
]


def prepared_for(name: str, case: Case, rng: Random) -> Case | None:
    """The case mutated so that the step has something to work on. None if it needs nothing."""
    mutator = next((m for m in WEIGHTS if m.__name__ == STEPS[name].prepared_by), None)
    prepared = mutator(case, rng.choice(case.nodes), rng) if mutator and case.nodes else None
    return prepared.with_input_sets(prepared.input_sets[0]) if prepared else None


def draw_recipe(name: str, case: Case, rng: Random) -> Recipe:
    """The calls of a schedule are left to the child, which draws them from the kernel."""
    kind, own = STEPS[name], _drawn(name, case, rng)
    if name == "FuseOps":  # by hand, it takes a pass on either side
        return Recipe.of([_LEGALISE, Step("AnnotateTIROpPattern"), own, Step("FuseTIR")])
    if kind.focus is Focus.SCHEDULES:
        cores = [Step.of("target", {"num-cores": 2})] if kind.form is Form.META_SCHEDULE else []
        return Recipe.of([*cores, _ZERO if rng.random() < 0.9 else _LEGALISE, own])
    if kind.form is Form.SETTING:
        return Recipe.of([own, _ZERO] if rng.randrange(2) else [own])
    has_parameters = bool(case.proto.graph.initializer)
    keeps = kind.needs_parameters or (has_parameters and rng.random() < KEPT_PARAMETERS_SHARE)
    steps = [own]
    for other in rng.sample(_COMPANIONS, rng.choice(COMPANIONS)):
        at = rng.randint(0, len(steps))
        longer = [*steps[:at], _drawn(other, case, rng), *steps[at:]]
        if not unpromised_order(Recipe.of(longer), keeps):
            steps = longer
    return Recipe.of([_KEEP_PARAMETERS, *steps] if keeps else steps)


def _drawn(name: str, case: Case, rng: Random) -> Step:
    options: dict[str, Any] = {
        key: rng.choice(option.drawn)
        for key, option in STEPS[name].options.items()
        if option.drawn and (option.is_required or rng.random() < 0.6)
    }
    if "binding_map" in STEPS[name].options:
        sizes = {symbol: dim.extent for dim, symbol in open_dims(case) if symbol}
        options["binding_map"] = sizes if len(case.input_sets) == 1 else {}
    return Step.of(name, options)
