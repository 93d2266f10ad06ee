"""Test one mutant, and learn from the result."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

import onnx_ir as ir

from fuzzer.campaign.messages import Batch, NewCoverage, Reached
from fuzzer.campaign.plan import Ablation, Signal
from fuzzer.campaign.worker.corpus import Pick
from fuzzer.campaign.worker.failure_filter import FailureFilter
from fuzzer.campaign.worker.feedback import Yields
from fuzzer.campaign.worker.meter import Meter
from fuzzer.campaign.worker.own_errors import keeping_own_errors
from fuzzer.campaign.worker.sweep import trait_features, version_features
from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.oracle import Valid
from fuzzer.graph.case import Case
from fuzzer.graph.packing import stored
from fuzzer.judge.failure import Failure, Mismatch
from fuzzer.mutate.stack import MAX_ELEMENTS
from fuzzer.mutate.traits import kind_of
from fuzzer.triage.known_failures import without_triggers
from fuzzer.vocabulary import Activity, Stage, Symptom
from storage.records import Feature, KeptMutant, Origin

STOCK_SHARE = 1 / 60  # keeps faults of LLVM's optimiser and of linking in reach
REFERENCE_SHARE = 1 / 20  # and this those that ONNX Runtime has too
FAILURES_A_TEST = 3
LEAST_SHARE_OF_ODD_VALUES = 0.25


@dataclass(frozen=True)
class Trial:
    pick: Pick
    valid: Valid
    mutations: tuple[str, ...] = ()
    inherited: int = 0  # so many of the mutations were tested before, and get no credit
    node: ir.Node | None = None  # that was mutated
    traits: Collection[str] = ()
    aims: Collection[str] = ()  # the traits that the sweep meant it to have


@dataclass(frozen=True)
class Result:
    failures: list[Failure]
    is_healthy: bool  # a mutant that fails on its plain inputs would mostly breed that failure

    @property
    def fails_to_import(self) -> bool:
        return any(failure.stage is Stage.IMPORT for failure in self.failures)


class TestRunner:
    __test__ = False  # for pytest, which goes by the name

    def __init__(self, failure_filter: FailureFilter, meter: Meter, ablation: Ablation) -> None:
        self._filter, self._meter, self._ablation = failure_filter, meter, ablation
        self.yields = Yields()
        self.reached = Reached()

    def passes_the_screen(self, valid: Valid, batch: Batch) -> bool:
        """Whether it imports to outputs of the right types, on branches that have been reached."""
        with self._meter.on(Activity.FAST_PATH):
            features = self._filter.tester.engines.tvm.screen(valid.case, valid.expected[0])
        passes = features is not None and self.reached.names.issuperset(features)
        batch.counts["screened"] += passes
        return passes

    def test(self, trial: Trial, rng: Random, batch: Batch) -> Result:
        with keeping_own_errors(batch, trial.valid.case):
            return self._test(trial, rng, batch)
        return Result([], is_healthy=False)

    def _test(self, trial: Trial, rng: Random, batch: Batch) -> Result:
        pick, valid, tester = trial.pick, trial.valid, self._filter.tester
        origin = pick.parent.origin
        origin = replace(origin, mutations=origin.mutations + trial.mutations)
        features, traits = version_features(valid.case), trait_features(trial.node, trial.traits)
        with self._meter.on(Activity.FAST_PATH):
            covered = tester.engines.tvm.run_covered(valid.case)
            asks = replace(tester, asks_reference=rng.random() < REFERENCE_SHARE)
            failures = asks.compare(valid, covered.results)
        if valid.case.elements > MAX_ELEMENTS:  # its kernels are not optimised
            failures = [each for each in failures if each.symptom is not Symptom.TIMEOUT]
        elif rng.random() < STOCK_SHARE / covered.cost and not failures:
            with self._meter.on(Activity.STOCK_PATH):
                failures = tester.on(TvmPath.STOCK).failures(valid)
        with self._meter.on(Activity.MATCHING):
            is_suspect = self._filter.filter(_worth_a_look(failures, valid), origin, batch)

        is_healthy = not any(_is_on_first_set(failure, valid) for failure in failures)
        features += traits if is_healthy else []  # one failure hides what the other traits do
        features += [] if trial.mutations or failures else [seed_feature(valid.case)]
        new = self._learn_features([*covered.features, *features], is_healthy)
        advanced = any(self._is_followed(feature.name) for feature in new)
        if new:
            keep = (
                trial.mutations
                and valid.case.elements <= MAX_ELEMENTS
                and any(feature.is_held for feature in new)
            )
            mutant = _kept(pick, valid.case, origin) if keep else None
            batch.coverage.append(NewCoverage.of(new, mutant))

        mutators, paid = dict.fromkeys(trial.mutations[trial.inherited :]), is_suspect or advanced
        repeated = not (is_healthy or paid)
        self._learn([pick.operator, pick.parent], paid, repeated, covered.cost)
        self._learn([*mutators], paid, repeated)
        self._learn([*map(kind_of, trial.aims)], is_suspect, repeated)
        if self._ablation.shows_mutants and trial.mutations:
            batch.mutants.append(valid.case)
        batch.counts["tests"] += 1
        batch.counts["failures"] += bool(failures)
        for name in mutators:
            batch.counts[f"tests {name}"] += 1
            batch.counts[f"paid {name}"] += paid
        return Result(failures, is_healthy)

    def share_of_odd_values(self, case: Case) -> float:
        """Of the tests. On some operators, NaN and the like mostly cost a verdict of no bug."""
        excused = max(self._filter.excused[operator] for operator in case.operators)
        return max(1 / (1 + excused), LEAST_SHARE_OF_ODD_VALUES)

    def without_known_triggers(self, case: Case) -> Case:
        return without_triggers(case, self._filter.signatures, self._filter.tester)

    def note_nothing_new(self, pick: Pick) -> None:
        self._learn([pick.operator, pick.parent], paid=False, repeated=True)

    def _learn_features(self, names: list[str], is_healthy: bool) -> list[Feature]:
        """A branch that only failing tests have reached is still new to one that passes."""
        return self.reached.learn(
            Feature(name, is_held=is_healthy and self._is_followed(name))
            for name in sorted(set(names) - self.reached.held)
        )

    def _is_followed(self, feature: str) -> bool:
        return feature.startswith(self._ablation.signals)

    def _learn(self, choices: list[object], paid: bool, repeated: bool, cost: float = 1) -> None:
        for choice in choices if Signal.YIELD in self._ablation.signals else []:
            self.yields.note(choice, paid, repeated, cost)


def seed_feature(case: Case) -> str:
    """That a seed passes, so that no other worker has to try it."""
    return f"seed {case.digest}"


def _kept(pick: Pick, case: Case, origin: Origin) -> KeptMutant:
    operator = pick.operator if pick.operator in case.operators else case.operators[-1]
    return KeptMutant(operator, stored(case.with_input_sets(case.input_sets[0])), origin)


def _is_on_first_set(failure: Failure, valid: Valid) -> bool:
    return failure.case.input_sets[0] is valid.case.input_sets[0]


def _worth_a_look(failures: list[Failure], valid: Valid) -> list[Failure]:
    """An output that is wrong on the first, plain input set says nothing new on the others."""
    chosen, settled = [], set()
    for failure in failures:
        position = failure.evidence.position if isinstance(failure.evidence, Mismatch) else None
        if position not in settled:
            chosen.append(failure)
        if _is_on_first_set(failure, valid) or failure.symptom is not Symptom.WRONG_VALUE:
            settled.add(position)
    return chosen[:FAILURES_A_TEST]
