"""From a model and its recipe to a module, and on to a function that can be called."""

import copy
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import onnx
import tvm
import tvm_ffi
from tvm import relax
from tvm.relax.frontend.onnx import from_onnx

from . import fast_path, steps, stock_path

Announce = Callable[..., None]
TIDYING = ("CanonicalizeBindings", "DeadCodeElimination")


@dataclass
class Built:
    module: Any
    weights: list[Any]
    fired: list[str] = field(default_factory=list)  # the steps that changed the module


# Many schedules are tried on one module, and legalising it costs more than any of them.
_unscheduled: dict[tuple[bytes, str], Built] = {}


@dataclass
class Build:
    announce: Announce
    model: bytes
    pipeline: str
    recipe: list[dict[str, Any]]

    def setting(self, name: str) -> dict[str, Any] | None:
        return next((step["options"] for step in self.recipe if step["name"] == name), None)

    @contextmanager
    def context(self, instruments: list[Any]) -> Iterator[Any]:
        """Gives the target."""
        wanted = {"kind": "llvm", **(self.setting("target") or {})}
        target = steps.made_with(tvm.target.Target, {"target": wanted})
        options = {**(self.setting("PassContext") or {}), "instruments": instruments}
        with steps.made_with(tvm.transform.PassContext, options):
            yield target

    def imported(self) -> Built:
        self.announce(stage="import")
        options = {"keep_params_in_input": self.pipeline == "keep-params"}
        options |= self.setting("from_onnx") or {}
        module = from_onnx(onnx.ModelProto.FromString(self.model), **options)
        module, params = relax.frontend.detach_params(module)
        return Built(module, params.get("main", []))

    def transformed(self, target: Any, for_scheduling: bool = False) -> Built:
        """Call it inside `context`."""
        forms = [step["form"] for step in self.recipe] + ["schedule"] * for_scheduling
        if "schedule" not in forms:
            return self._applied(self.imported(), self.recipe, target)
        first = forms.index("schedule")
        key = (self.model, json.dumps([self.pipeline, self.recipe[:first]]))
        if key not in _unscheduled:
            _unscheduled.clear()
            _unscheduled[key] = self._applied(self.imported(), self.recipe[:first], target)
        return self._applied(copy.copy(_unscheduled[key]), self.recipe[first:], target)

    def loaded(
        self, built: Built, target: Any, fast: bool, is_cached: bool = True
    ) -> Callable[[list[Any]], Any]:
        """The model as a function of its input tensors."""
        if fast:
            is_scheduled = any(step["is_scheduling"] for step in self.recipe)
            machine = fast_path.load(built.module, self.pipeline, is_scheduled, is_cached)
        else:
            is_exported = self.setting("export_library") is not None
            options = self.setting("build") or {}
            machine = stock_path.load(built.module, self.pipeline, target, options, is_exported)
        self.announce(stage="run")
        weights = built.weights
        if "LiftTransformParams" in built.fired:
            weights = list(machine["main_transform_params"](weights))
        if "BundleModelParams" in built.fired:
            weights = [weights]
        main = machine["main"]
        return lambda inputs: main(*inputs, *weights)

    def _applied(self, built: Built, recipe: list[dict[str, Any]], target: Any) -> Built:
        for step in recipe:
            self.announce(stage="compile", step=step["name"])
            before = built.module
            with target:
                built.module = steps.apply(before, step)
            if step["form"] == "setting" or _differ(before, built.module, step):
                built.fired = [*built.fired, step["name"]]
        self.announce(stage="compile", step="")
        return built


def _differ(before: Any, after: Any, step: dict[str, Any]) -> bool:
    """Many passes tidy up, whether or not they find work, and that is not worth a build."""
    if tvm_ffi.structural_equal(before, after):
        return False
    if step["form"] != "pass" or step["name"] in TIDYING:
        return True
    tidy = tvm.transform.Sequential([getattr(relax.transform, name)() for name in TIDYING])
    try:
        return not tvm_ffi.structural_equal(tidy(before), tidy(after))
    except Exception:  # noqa: BLE001 - the build will show what is wrong with the module
        return True


def forget_modules() -> None:
    """For when a model has overwritten something, which may have been one of its constants."""
    _unscheduled.clear()
    fast_path.forget_programs()
