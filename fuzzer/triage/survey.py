"""A finding's neighbours: the same case with one thing changed, and how TVM does on each."""

from collections.abc import Iterator

import numpy as np

from fuzzer.execute.compiler import TvmPath
from fuzzer.graph.arguments import arguments, data_shape, setting
from fuzzer.graph.case import Case
from fuzzer.graph.draft import Draft
from fuzzer.graph.extents import dim_groups, refitted, tensor_leaves, with_extent
from fuzzer.graph.leaves import computed_dtypes, with_dtype
from fuzzer.graph.ranks import widest_rank, with_axis, without_axis
from fuzzer.graph.versions import distinct_opsets, with_operator, with_opset
from fuzzer.judge.blame import needs_its_culprit
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.judge.large_models import is_large
from fuzzer.judge.rules import give_verdict
from fuzzer.judge.tester import Tester
from fuzzer.operators.enums import enum_values
from fuzzer.operators.families import siblings
from fuzzer.operators.roles import Role
from fuzzer.shrink.size import STAND_INS
from fuzzer.vocabulary import Pipeline, Symptom, Verdict
from storage.records import Neighbour

DTYPES = [
    np.dtype(name)
    for name in ["float16", "float32", "float64", "int8", "int32", "int64", "uint8", "bool"]
]
MAX_SHAPES = 12

Variation = tuple[str, str, Case | None]  # what is varied, to what, and the case


def survey_of(case: Case, symptom: str, tester: Tester) -> list[Neighbour]:
    """For a finding's case. It runs on the fast path if the failure shows there."""
    if symptom == Symptom.TIMEOUT or is_large(case):
        return []  # each neighbour would cost the whole time limit, or a long build
    for each in (tester.on(TvmPath.FAST), tester.on(TvmPath.FRESH)):
        if failure := next((f for f in each.test(case) or [] if f.symptom == symptom), None):
            return survey(give_verdict(failure, each), each)
    return []


def survey(diagnosis: Diagnosis, tester: Tester) -> list[Neighbour]:
    """Variations that are not valid are left out."""
    neighbours: list[Neighbour] = []
    seen = {diagnosis.failure.case.digest}
    for varied, value, case in _variations(diagnosis.failure.case):
        has_enough = (
            varied == "shapes" and sum(n.varied == varied for n in neighbours) >= MAX_SHAPES
        )
        if case is None or case.digest in seen or has_enough:
            continue
        seen.add(case.digest)
        if (failures := tester.test(case)) is not None:
            neighbours.append(Neighbour(varied, value, *_outcome(failures, diagnosis, tester)))
    return neighbours


def _outcome(failures: list[Failure], own: Diagnosis, tester: Tester) -> tuple[bool, str | None]:
    if not failures:
        return False, None
    found = next((other for other in failures if other.explains(own.failure)), failures[0])
    if not needs_its_culprit(found, tester):
        return False, f"fails without {found.culprit} too"
    verdict = give_verdict(found, tester).verdict
    if verdict not in (Verdict.BUG, own.verdict):
        return False, verdict
    return (True, None) if found.explains(own.failure) else (False, found.symptom)


def _variations(case: Case) -> Iterator[Variation]:
    telling = [node for node in case.main_nodes if node.op_type not in STAND_INS]
    for node in (telling or case.main_nodes)[-1:]:
        for sibling in siblings(node.op_type):
            yield "operator", sibling, with_operator(case, node, sibling)
    for opset in distinct_opsets(case):
        if opset != case.opset:
            yield "opset", str(opset), with_opset(case, opset)
    for old in computed_dtypes(case)[:1]:
        for new in DTYPES:
            if new != old:
                yield "dtype", str(new), with_dtype(case, old, new)
    yield from _settings(case)
    for shaped in _other_shapes(case):
        if shaped is not None:
            shapes = (list(shaped.data(leaf).shape) for leaf in tensor_leaves(shaped))
            yield "shapes", " ".join(map(str, shapes)), shaped
    for number, action in enumerate(case.recipe.actions):
        yield "step left out", action, case.with_recipe(case.recipe.without_action(number))
    for pipeline in () if case.recipe else Pipeline:
        if pipeline is not Pipeline.KEEP_PARAMS or case.graph.initializers:
            yield "pipeline", pipeline, case.with_pipeline(pipeline)


def _settings(case: Case) -> Iterator[Variation]:
    for argument in arguments(case):
        rank = len(data_shape(case, argument.node) or ())
        values: list[object] = []
        if argument.role is Role.ENUM:
            values += enum_values(argument.schema, argument.name)
        elif argument.role is Role.FLAG:
            values += [0, 1]
        elif argument.role is Role.AXIS:
            values += [*range(rank), -1]
        elif argument.role is Role.AXES:
            values += [[axis] for axis in (*range(rank), -1)]
        for value in values:
            if value != setting(case, argument.node, argument.name):
                yield argument.name, str(value), refitted(Draft(case).write(argument, value))


def _other_shapes(case: Case) -> Iterator[Case | None]:
    rank = widest_rank(case)
    yield with_axis(case, 0)
    yield with_axis(case, rank)
    for axis in dict.fromkeys([0, rank - 1] if rank else []):
        yield without_axis(case, axis)
    for group in dim_groups(case):
        yield with_extent(case, group, group[0].extent + 1)
        if group[0].extent > 1:
            yield with_extent(case, group, group[0].extent - 1)
