"""The build that a case asks for: a pipeline, which is a named build, and a recipe on top of it."""

from dataclasses import replace

from fuzzer.execute.child.build import Build, BuildStep
from fuzzer.graph.case import Case
from fuzzer.recipes.steps import Form
from fuzzer.vocabulary import Pipeline, Stage

PIPELINES = {
    Pipeline.DEFAULT: Build(),
    Pipeline.FUSED: Build(fuses=True),
    Pipeline.KEEP_PARAMS: Build(front_end={"keep_params_in_input": True}),
}


def build_of(case: Case, last_stage: Stage = Stage.RUN) -> Build:
    """A recipe file writes settings as steps. Here they become fields."""
    named, recipe = PIPELINES[case.pipeline], case.recipe
    return replace(
        named,
        front_end={**named.front_end, **recipe.setting("from_onnx")},
        target={**named.target, **recipe.setting("target")},
        pass_context=recipe.setting("PassContext"),
        steps=tuple(
            BuildStep(step.name, step.kind.form, step.options)
            for step in recipe
            if step.kind.form is not Form.SETTING
        ),
        compile_options=recipe.setting("build"),
        is_exported="export_library" in recipe.settings,
        last_stage=last_stage,
    )
