"""A folder of labelled cases: each has a `model.onnxtxt`, and a `case.json` with its inputs."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fuzzer.errors import UsageError
from fuzzer.graph.case import Case
from fuzzer.graph.files import load_case
from fuzzer.recipes.parsing import parse_recipe
from fuzzer.vocabulary import Pipeline


@dataclass(frozen=True)
class KnownCase:
    name: str
    kind: str  # bug, control, unsupported, unspecified, disputed or false-alarm
    cause: str | None
    symptom: str  # on the TVM under test; "ok" if it passes there
    case: Case
    culprit: str | None  # the step at fault

    @property
    def is_failing_bug(self) -> bool:
        return self.kind == "bug" and self.symptom != "ok"


def known_cases(folder: Path, tvm_version: str) -> list[KnownCase]:
    labels = sorted(folder.glob("*/case.json")) or sorted(folder.glob("cases/*/case.json"))
    if not labels:
        raise UsageError(f"{folder}: it holds no folders with a case.json")
    return [_load(path, tvm_version) for path in labels]


def _load(path: Path, tvm_version: str) -> KnownCase:
    label = json.loads(path.read_text(encoding="utf-8-sig"))
    if tvm_version not in label["symptoms"]:
        raise UsageError(f"{path}: it has no symptom for TVM {tvm_version}")
    inputs = {name: _tensor(spec) for name, spec in label["inputs"].items()}
    case = load_case(path.parent, recipe=parse_recipe(json.dumps(label.get("recipe", []))))
    case = case.with_input_sets(inputs)
    return KnownCase(
        path.parent.name,
        label["kind"],
        label.get("root_cause"),
        label["symptoms"][tvm_version],
        case.with_pipeline(Pipeline(label.get("pipeline", "default"))),
        label.get("culprit"),
    )


def _tensor(spec: dict[str, Any]) -> np.ndarray:
    values = [float(value) if isinstance(value, str) else value for value in spec["values"]]
    return np.array(values, spec["dtype"]).reshape(spec["shape"])
