"""Apply a recipe's steps to a module. The host has checked each against its table."""

import importlib
import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

import tvm
from tvm import relax

from .schedules import KernelSchedule, Refusal, find, kernel_names
from .temporary import temporary_folder

Options = dict[str, Any]


def apply(module: Any, step: dict[str, Any]) -> Any:
    """A step that this TVM lacks changes nothing. A schedule's references are updated."""
    if step["form"] == "setting":
        return module
    if step["form"] == "pass":
        make = getattr(relax.transform, step["name"], None)
        return made_with(make, step["options"])(module) if make else module
    if step["form"] == "schedule":
        return _schedule(module, step["options"], step.get("skips_last_call", False))
    return _FORMS[step["form"]](module, step["options"])


def made_with(make: Callable[..., Any], options: Options) -> Any:
    try:
        return make(**options)
    except Exception as error:
        raise Refusal(f"TVM does not take these options: {error}") from error


def _pipeline(module: Any, options: Options) -> Any:
    if options["name"] == "zero":
        return relax.get_pipeline("zero")(module)
    with temporary_folder() as folder:
        tuning = {"total_trials": 0, "target": tvm.target.Target.current(), "work_dir": folder}
        return relax.get_pipeline(options["name"], **tuning)(module)


def _dlight(module: Any, options: Options) -> Any:
    dlight = importlib.import_module("tvm.s_tir.dlight")
    rules = [getattr(dlight.cpu, name)() for name in options["rules"] if hasattr(dlight.cpu, name)]
    return dlight.ApplyDefaultSchedule(*rules)(module)


def _schedule(module: Any, options: Options, skips_last_call: bool) -> Any:
    """The last call may be fatal, and need not be made to resolve its references."""
    name, options["kernel"] = find(options["kernel"], kernel_names(module))
    schedule = KernelSchedule.of(module[name], explains=True)
    for call in options["calls"]:
        if skips_last_call and call is options["calls"][-1]:
            call[1:] = schedule.resolve(call[1:])[1]
        elif hasattr(schedule.schedule, call[0]):
            call[:] = schedule.call(*call)
    module = module.clone()
    module[name] = schedule.kernel
    return module


def _meta_schedule(module: Any, options: Options) -> Any:
    # TuneContext imports this for minutes, and plain x86 targets use none of it.
    sys.modules.setdefault("tvm.s_tir.tensor_intrin", tvm.s_tir)
    tuning = importlib.import_module("tvm.s_tir.meta_schedule")
    module, seed, target = module.clone(), options["seed"], tvm.target.Target.current()
    if "num-cores" not in target.attrs:
        raise Refusal('meta_schedule needs a target step with "num-cores"')
    for name, kernel in list(module.functions_items()):
        if isinstance(kernel, tvm.tirx.PrimFunc):
            # Its mutators and search strategies crash with apache-tvm-ffi 0.1.16.
            space = tuning.space_generator.PostOrderApply(mutator_probs={})
            context = tuning.TuneContext(
                kernel, target=target, space_generator=space, rand_state=seed, num_threads=1
            )
            candidate = Random(seed).choice(context.generate_design_space())
            candidate.enter_postproc()
            with suppress(Exception):  # a tuner drops such a candidate too
                if all(rule.apply(candidate) for rule in space.postprocs):
                    module[name] = candidate.mod["main"].without_attr("global_symbol")
    return module


_FORMS: dict[str, Callable[[Any, Options], Any]] = {
    "pipeline": _pipeline,
    "dlight": _dlight,
    "meta_schedule": _meta_schedule,
}
