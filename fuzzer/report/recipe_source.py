"""A recipe as plain calls of TVM. Every value from it goes through `repr`."""

from typing import Any

from fuzzer.graph.case import Case
from fuzzer.recipes.recipe import Recipe
from fuzzer.recipes.steps import STEPS, Form
from fuzzer.report.source import literal
from fuzzer.vocabulary import Pipeline


def build_source(case: Case) -> str:
    """Statements that define `vm` and `weights`, from `model`."""
    recipe = case.recipe
    steps = [line for step in recipe.as_objects() for line in _step(step["step"], step["options"])]
    options = recipe.setting("build")
    fused = ", relax_pipeline=relax.get_default_pipeline(target)" * (
        case.pipeline is Pipeline.FUSED
    )
    call = "relax.build" if options else "tvm.compile"
    steps.append(
        f"executable = {call}(mod, target{fused}{', ' * bool(options)}{_keywords(options)})"
    )
    context = _keywords(recipe.setting("PassContext"))
    return "\n".join(
        [
            "mod = from_onnx(model, keep_params_in_input=True)\n"
            "mod, params = relax.frontend.detach_params(mod)"
            if case.keeps_parameters
            else "mod = from_onnx(model)",
            f"target = tvm.target.Target({literal({'kind': 'llvm', **recipe.setting('target')})})",
            f"with target, tvm.transform.PassContext({context}):" if context else "with target:",
            *(f"    {line}" for line in steps),
            *_machine(recipe),
            *_weights(case),
        ]
    )


def _step(name: str, options: dict[str, Any]) -> list[str]:
    match STEPS[name].form:
        case Form.SETTING:
            return []
        case Form.PASS:
            return [f"mod = relax.transform.{name}({_keywords(options)})(mod)"]
        case Form.PIPELINE:
            tuning = ", total_trials=0, target=target, work_dir=tempfile.mkdtemp()"
            more = tuning * (options["name"] != "zero")
            return [f"mod = relax.get_pipeline({literal(options['name'])}{more})(mod)"]
        case Form.DLIGHT:
            rules = ", ".join(f"dlight.cpu.{rule}()" for rule in options["rules"])
            return [
                "from tvm.s_tir import dlight",
                f"mod = dlight.ApplyDefaultSchedule({rules})(mod)",
            ]
        case Form.META_SCHEDULE:
            return _META_SCHEDULE.format(seed=options["seed"]).splitlines()
        case Form.SCHEDULE:
            kernel = f"mod[{literal(options['kernel'])}]"
            calls = (
                f"sch.{primitive}({', '.join(map(_argument, arguments))})"
                for primitive, *arguments in options["calls"]
            )
            return [f"sch = tvm.s_tir.Schedule({kernel})", *calls, f'{kernel} = sch.mod["main"]']


def _argument(value: Any) -> str:
    if isinstance(value, list) and value[:1] in (["read"], ["write"]):
        return f"({literal(value[0])}, {literal(value[1])})"
    if not (isinstance(value, str) and value.startswith("@")):
        return literal(value)
    name, _, loop = value[1:].partition(":")
    block = f"sch.get_sblock({literal(name)})"
    return f"sch.get_loops({block})[{int(loop)}]" if loop else block


def _machine(recipe: Recipe) -> list[str]:
    if "export_library" not in recipe.actions:
        # Given the executable itself, the VM would call a C compiler if it held no kernels.
        return ["vm = relax.VirtualMachine(executable.mod, tvm.cpu())"]
    return [
        'library = tempfile.mkdtemp() + "/model.so"',
        "executable.export_library(library)",
        "vm = relax.VirtualMachine(tvm.runtime.load_module(library), tvm.cpu())",
    ]


def _weights(case: Case) -> list[str]:
    actions = case.recipe.actions
    return [
        'weights = params.get("main", [])' if case.keeps_parameters else "weights = []",
        *['weights = list(vm["main_transform_params"](weights))']
        * ("LiftTransformParams" in actions),
        *["weights = [weights]"] * ("BundleModelParams" in actions),
    ]


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={literal(value)}" for name, value in options.items())


_META_SCHEDULE = """\
import random, sys
from tvm.s_tir import meta_schedule
sys.modules.setdefault("tvm.s_tir.tensor_intrin", tvm.s_tir)  # it takes minutes, and is not used
for name, kernel in list(mod.functions_items()):
    if isinstance(kernel, tvm.tirx.PrimFunc):
        space = meta_schedule.space_generator.PostOrderApply(mutator_probs={{}})
        context = meta_schedule.TuneContext(
            kernel, target=target, space_generator=space, rand_state={seed}, num_threads=1
        )
        sch = random.Random({seed}).choice(context.generate_design_space())
        sch.enter_postproc()
        if all(rule.apply(sch) for rule in space.postprocs):
            mod[name] = sch.mod["main"].without_attr("global_symbol")
"""
