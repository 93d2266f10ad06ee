"""Whether a run of `repro.py` showed the bug that it was written for."""

import re

from fuzzer.execute.scripts import Transcript
from fuzzer.vocabulary import Reproduction, Stage, Symptom
from storage.records import Evidence

_COMPARISON = r"^(assert |np\.testing\.)"
_READING = r"^actual = "
_STATEMENTS: dict[str, str] = {
    Stage.IMPORT: r"from_onnx\(",
    Stage.COMPILE: r"tvm\.compile\(",
    Stage.RUN: r"^(vm|result) = ",
}


def reproduction(transcript: Transcript, evidence: Evidence) -> Reproduction:
    if transcript.exit_code == 0:
        return Reproduction.PASSED
    if transcript.exit_code == 2:
        return Reproduction.NOT_RUN
    is_shown = _fails_alike(transcript, evidence)
    return Reproduction.SHOWN if is_shown else Reproduction.FAILED_OTHERWISE


def _fails_alike(transcript: Transcript, evidence: Evidence) -> bool:
    symptom = Symptom(evidence.symptom)
    if transcript.exit_code is None:
        return symptom is Symptom.TIMEOUT
    # Reading out of bounds gives a wrong value one time and a crash the next.
    is_erratic = symptom in (Symptom.CRASH, Symptom.WRONG_VALUE)
    if transcript.exit_code < 0:
        return is_erratic
    if re.search(_COMPARISON, transcript.last_statement):
        return is_erratic or symptom.is_wrong_result
    if re.search(_READING, transcript.last_statement):  # such as a result with a negative extent
        return symptom is Symptom.RUN_ERROR and str(evidence.message) in transcript.output
    is_at_stage = re.search(_STATEMENTS[evidence.stage], transcript.last_statement)
    return bool(is_at_stage) and not symptom.is_wrong_result
