from fuzzer.checks import table as checks
from fuzzer.checks.failure import Failure, Mismatch
from fuzzer.vocabulary import Stage, Symptom
from tests.support import unary


def has_no_negative_cell(run, engine):
    for case, expected, returned in run.calls:
        if (returned.outputs[0] < 0).any():
            mismatch = Mismatch(0, expected[0], returned.outputs[0], "a negative cell")
            yield Failure(case, Symptom.WRONG_VALUE, mismatch, engine.path)


def test_a_new_oracle_is_one_function_and_one_entry(tester, monkeypatch):
    model = unary("Neg", x=[1, 2])
    assert tester.test(model) == []
    monkeypatch.setitem(checks.CHECKS, has_no_negative_cell, Stage.RUN)
    [failure] = tester.test(model)
    assert failure.description == "output 'y' has a negative cell"
    assert tester.reproduce(failure, unary("Neg", x=[-1, -2])) is None


def test_a_test_that_stops_at_the_import_asks_only_the_checks_of_that_stage(tester, monkeypatch):
    asked = []
    for stage in Stage:
        monkeypatch.setitem(checks.CHECKS, lambda *_, its=stage: asked.append(its) or (), stage)
    type(tester)(tester.engines, tester.path, last_stage=Stage.IMPORT).test(unary("Neg"))
    assert asked == [Stage.IMPORT]
