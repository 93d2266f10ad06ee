"""Take a case through TVM and compare each output with the oracle's."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import repeat

from fuzzer.execute.compiler import TvmPath
from fuzzer.execute.engines import Engines
from fuzzer.execute.oracle import Oracle, Valid
from fuzzer.execute.outcome import Ending, Fault, Outputs, Returned
from fuzzer.graph.case import Case
from fuzzer.judge.compare import compare
from fuzzer.judge.failure import BOTH_ENGINES, OVERWRITTEN_INPUT, SECOND_CALL, Failure, Mismatch
from fuzzer.judge.tolerance import (
    Tolerance,
    tolerances,
)
from fuzzer.judge.witnesses import contradictions
from fuzzer.vocabulary import Stage, Symptom


@dataclass(frozen=True)
class Tester:
    __test__ = False  # for pytest, which goes by the name

    engines: Engines
    path: TvmPath
    asks_reference: bool = False  # about values on which TVM and the oracle agree
    only_imports: bool = field(default=False, kw_only=True)

    @property
    def oracle(self) -> Oracle:
        return self.engines.oracle

    def on(self, path: TvmPath) -> "Tester":
        return replace(self, path=path)

    def able_to_see(self, failure: Failure) -> "Tester":
        return replace(self, asks_reference=failure.identity == BOTH_ENGINES)

    def looking_for(self, failure: Failure) -> "Tester":
        """It may miss failures of later stages, which saves it the build."""
        return replace(self.able_to_see(failure), only_imports=failure.stage is Stage.IMPORT)

    def run(self, case: Case) -> list[Returned] | Fault:
        if self.only_imports:
            return self.engines.tvm.run_import(case, self.path)
        return self.engines.tvm.run(case, self.path)

    def failures(self, valid: Valid) -> list[Failure]:
        return self.compare(valid, self.run(valid.case))

    def compare(self, valid: Valid, results: list[Returned] | Fault) -> list[Failure]:
        """One for each output and input set that is wrong, since one bug can mask another."""
        case = valid.case
        if isinstance(results, Fault):
            shown_by = case.with_input_sets(case.input_sets[results.input_set])
            return [Failure(shown_by, _symptom(results), results, self.path)]
        if not results:  # it was only imported
            return []
        failures, allowed = [], tolerances(case)
        for inputs, returned, expected in zip(
            case.input_sets, results, valid.expected, strict=True
        ):
            shown_by = case if len(results) == 1 else case.with_input_sets(inputs)
            wrong = self._differences(shown_by, returned.outputs, expected, allowed)
            failures += wrong + _beside(wrong, self._damage(shown_by, returned))
        return failures + _beside(failures, self._contradicted(case, results[0].outputs))

    def _contradicted(self, case: Case, outputs: Outputs) -> list[Failure]:
        if case.recipe:  # its plain build would show the same
            return []
        case = case.with_input_sets(case.input_sets[0])
        found = contradictions(case, outputs, self.oracle, self.asks_reference)
        return [Failure(case, symptom, mismatch, self.path) for symptom, mismatch in found]

    def _damage(self, case: Case, returned: Returned) -> list[Failure]:
        if returned.inputs_after is not None:
            after: Outputs = [*returned.inputs_after]
            return self._differences(
                case, after, [*case.feeds[0]], repeat(Tolerance()), OVERWRITTEN_INPUT
            )
        if returned.second_call is not None:
            return self._differences(
                case, returned.second_call, returned.outputs, repeat(Tolerance()), SECOND_CALL
            )
        return []

    def _differences(
        self,
        case: Case,
        actuals: Outputs,
        expecteds: Outputs,
        allowed: Iterable[Tolerance],
        damage: str = "",
    ) -> list[Failure]:
        failures = []
        for position, (expected, tolerance) in enumerate(zip(expecteds, allowed, strict=False)):
            actual = actuals[position] if position < len(actuals) else []
            if difference := compare(actual, expected, tolerance):
                mismatch = Mismatch(
                    position, expected, actual, difference.description, damage, tolerance
                )
                failures.append(Failure(case, difference.symptom, mismatch, self.path))
        return failures

    def test(self, case: Case | None) -> list[Failure] | None:
        """None where there is no valid case, so that an edit's result can be passed straight in."""
        valid = self.oracle.accept(case)
        return None if valid is None else self.failures(valid)

    def reproduce(self, failure: Failure, case: Case | None) -> Failure | None:
        """The same kind of failure in another case, if it shows there."""
        found = self.looking_for(failure).test(case) or []
        return next((other for other in found if other.is_same_as(failure)), None)


def _beside(known: list[Failure], others: list[Failure]) -> list[Failure]:
    """An output that is wrong already needs no second failure, but it must hide no other."""
    wrong = {each.output for each in known} - {None}
    return [each for each in others if each.output not in wrong]


def _symptom(fault: Fault) -> Symptom:
    if fault.ending is Ending.RAISED:
        return Symptom(f"{fault.stage}-error")
    return Symptom.CRASH if fault.ending is Ending.CRASHED else Symptom.TIMEOUT
