"""Gather a campaign's seeds: the built-in ones and the user's."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from fuzzer.campaign.messages import Seed
from fuzzer.campaign.observer import Observer
from fuzzer.campaign.plan import BUILTIN
from fuzzer.campaign.seeding.cutting import cut, needs_cutting
from fuzzer.errors import UsageError
from fuzzer.execute.oracle import Invalid, Oracle
from fuzzer.graph.files import case_from_protos, case_paths, load_case
from seeds import OWN_GRAPHS
from seeds.node_tests import node_tests


def gather(
    sources: Sequence[str | Path], operators: Sequence[str], oracle: Oracle, observer: Observer
) -> list[Seed]:
    """The seeds that hold any of `operators`, or all of them."""
    own = [
        s for path in sources if path != BUILTIN for s in _from_path(Path(path), oracle, observer)
    ]
    seeds = own + (builtin_seeds(observer) if BUILTIN in sources else [])
    missing = [name for name in operators if not any(name in seed.operators for seed in seeds)]
    if missing and len(missing) == len(operators):
        raise UsageError(f"no seed holds {' or '.join(missing)}; give one that does with --seeds")
    if missing:
        observer.note(f"no seed holds {' or '.join(missing)}")
    return [seed for seed in seeds if not operators or set(operators) & set(seed.operators)]


def builtin_seeds(observer: Observer) -> list[Seed]:
    tests = node_tests(
        lambda done, total: observer.step("Collecting ONNX's node tests", done, total)
    )
    return [
        *(Seed.of(path.stem, load_case(path)) for path in case_paths(OWN_GRAPHS)),
        *(Seed.of(test.name, case_from_protos(test.model, test.inputs)) for test in tests),
    ]


def _from_path(path: Path, oracle: Oracle, observer: Observer) -> Iterable[Seed]:
    paths = list(case_paths(path))
    if paths == [path]:
        return _from_model(path, oracle, observer)
    seeds = []
    for each in paths:
        try:
            seeds += _from_model(each, oracle, observer)
        except UsageError as error:
            observer.note(f"skipped {error}")
    if not seeds:
        raise UsageError(f"{path}: the folder holds no usable .onnx or .onnxtxt model")
    return seeds


def _from_model(path: Path, oracle: Oracle, observer: Observer) -> list[Seed]:
    outcome = oracle.validate(load_case(path))
    if isinstance(outcome, Invalid):
        raise UsageError(f"{path}: {outcome.reason}")
    if not outcome.case.operators:
        raise UsageError(f"{path}: the model has no node to mutate")
    if needs_cutting(outcome.case):
        parts = list(
            cut(outcome.case, oracle, partial(observer.step, f"Cutting {path} into seeds"))
        )
        if parts:
            return [Seed.of(f"{path}#{number}", part) for number, part in enumerate(parts, 1)]
    return [Seed.of(str(path), outcome.case)]
