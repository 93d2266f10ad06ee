"""The verdict on a whole model."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Invalid, Valid
from fuzzer.graph.case import Case
from fuzzer.graph.tensors import is_tensor
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.large_models import Progress, diagnose_at_any_size, is_large
from fuzzer.judge.tester import Tester
from fuzzer.operators.dtypes import as_real, is_float
from fuzzer.recipes.recipe import NO_RECIPE, Recipe
from fuzzer.vocabulary import Pipeline, Symptom, Verdict

MAX_FAILURES_A_PIPELINE = 8
AGREEMENT = "TVM's outputs match ONNX Runtime's."
ALL_NAN = "Both give nothing but NaN, which shows little; pass realistic values with --inputs."


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str
    pipeline: Pipeline | None = None
    failure: Failure | None = None  # as the whole model shows it
    diagnosis: Diagnosis | None = None
    caveat: str | None = None
    recipe: Recipe = NO_RECIPE

    @property
    def symptom(self) -> Symptom | None:
        """The whole model's, unless the verdict is on how it fails with fewer of its steps."""
        if self.diagnosis and self.diagnosis.failure.case.recipe != self.recipe:
            return self.diagnosis.failure.symptom
        return self.failure.symptom if self.failure else None


def judge_case(
    case: Case,
    engines: Engines,
    pipeline: Pipeline | None = None,
    progress: Progress = lambda *_: None,
) -> Judgement:
    """On one pipeline, or else on the one where TVM does worst."""
    progress("Running ONNX Runtime")
    valid = engines.oracle.validate(case)
    if isinstance(valid, Invalid):
        return Judgement(Verdict.INVALID, valid.reason, recipe=case.recipe)
    pipelines = [pipeline] if pipeline else list(_pipelines_that_differ(case))
    return replace(_worst(valid, engines, pipelines, progress), recipe=case.recipe)


def _worst(
    valid: Valid, engines: Engines, pipelines: list[Pipeline], progress: Progress
) -> Judgement:
    case, tester = valid.case, Tester(engines, TvmPath.FRESH, asks_reference=True)
    worst = Judgement(Verdict.AGREES, AGREEMENT, pipelines[0], caveat=_caveat(valid))
    for done, each in enumerate(pipelines):
        progress(f"Building and running the {each} pipeline", done, len(pipelines))
        failures = tester.failures(Valid(case.with_pipeline(each), valid.expected))
        for failure in failures[:MAX_FAILURES_A_PIPELINE]:
            diagnosis = diagnose_at_any_size(failure, tester, progress)
            if diagnosis.verdict.rank < worst.verdict.rank:
                worst = Judgement(diagnosis.verdict, diagnosis.reason, each, failure, diagnosis)
            if worst.verdict is Verdict.BUG or is_large(case):  # each build may take minutes
                return worst
    if worst.verdict is Verdict.AGREES and case.recipe:
        return replace(worst, caveat=_idle_steps(case, engines) or worst.caveat)
    return worst


def _idle_steps(case: Case, engines: Engines) -> str | None:
    """Call it straight after the case has run."""
    fired = engines.tvm.sandbox.features
    if missing := engines.tvm.missing_actions.intersection(case.recipe.actions):
        return f"This TVM lacks {', '.join(sorted(missing))}."
    idle = [step.name for step in case.recipe if f"fired {step.name}" not in fired]
    return f"{', '.join(idle)} found nothing to change in this model." if idle else None


def _caveat(valid: Valid) -> str | None:
    floats = [
        o for outputs in valid.expected for o in outputs if is_tensor(o) and is_float(o.dtype)
    ]
    cells = np.concatenate([[], *(as_real(output).ravel() for output in floats)])
    return ALL_NAN if cells.size and np.isnan(cells).all() else None


def _pipelines_that_differ(case: Case) -> Iterable[Pipeline]:
    if case.recipe:  # it says how the model is built
        return [Pipeline.DEFAULT]
    return (p for p in Pipeline if p is not Pipeline.KEEP_PARAMS or case.proto.graph.initializer)
