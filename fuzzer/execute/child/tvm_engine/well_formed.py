"""Ask TVM's own verifiers whether a module is well formed."""

from typing import Any

import tvm
from tvm import relax

from .. import build_text
from ..serve import error_of

Flaw = dict[str, Any]  # a verifier's error, and after what it was raised

_VERIFYING = compile(build_text.VERIFYING, "<verifying>.py", "exec")


def flaw_in(module: Any, **after: Any) -> Flaw | None:
    """The first rule that the module breaks. This runs the text that a report prints."""
    try:
        exec(_VERIFYING, {"tvm": tvm, "relax": relax, "mod": module})
    except MemoryError:
        raise
    except Exception as error:  # noqa: BLE001 - a verifier raises errors of many classes
        return {**error_of(error), **after}
    return None


def after_each_pass(flaws: list[Flaw]) -> Any:
    """An instrument that adds the first flaw to `flaws`."""

    class Verifier:
        def run_after_pass(self, module: Any, info: Any) -> None:
            # To fold a constant, TVM lowers one kernel to a form that has other rules.
            has_relax = any(isinstance(f, relax.Function) for f in module.functions.values())
            if has_relax and not flaws and (flaw := flaw_in(module, compiler_pass=str(info.name))):
                flaws.append(flaw)

    return tvm.instrument.pass_instrument(Verifier)()
