"""Work for the triage queue, and its place in line."""

from collections.abc import Sequence
from dataclasses import replace

from fuzzer.graph.case import Case
from fuzzer.graph.packing import stored
from fuzzer.judge.context import Diagnosis
from fuzzer.judge.failure import Failure
from fuzzer.triage.conditions import conditions
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Symptom, Verdict
from storage.records import Entry, Origin, Purpose, Suspect

# Each job on a key moves its other failures back by a turn, since they mostly repeat it.
SETBACK = len(Symptom)
LAST_OF_TRIAGE = len(Verdict) * len(Symptom) - 1
# What TVM declines costs next to nothing to enter, and until then each repeat has to be judged.
TURNS = {Verdict.BUG: 0, Verdict.UNSUPPORTED: 0, Verdict.DISPUTED: 2, Verdict.UNSPECIFIED: 2}
# Each test of a crash needs a new child, and a hang costs as much as a hundred other jobs.
LATER_TURNS = {Symptom.CRASH: 1, Symptom.TIMEOUT: 3}
IN_FULL = "in full"  # the variety of a failure that is to be shrunk even if its key is known


def is_urgent(waiting: Suspect) -> bool:
    """Unlike any that is known. There are only so many, and until then repeats are dear."""
    return waiting.priority < SETBACK


def is_promising(waiting: Suspect) -> bool:
    """It may be a bug, and has been set back once at most."""
    return waiting.priority < 2 * SETBACK


def set_back(waiting: Suspect, failure: Failure, known: Sequence[Signature]) -> Suspect:
    """Behind others, for each signature of its key, or of another operator with its error."""
    alike = [each for each in known if each.conditions and each.identity == failure.identity != ""]
    held = conditions(failure.case).keys() if alike else set()
    repeats = sum(each.key == waiting.key for each in known)
    repeats += sum(each.conditions <= held for each in alike) // 2
    return replace(waiting, priority=min(waiting.priority + SETBACK * repeats, LAST_OF_TRIAGE))


def suspect(diagnosis: Diagnosis, origin: Origin, purpose: Purpose = Purpose.TRIAGE) -> Suspect:
    case, symptom = diagnosis.failure.case, diagnosis.failure.symptom
    priority = _priority(purpose, diagnosis.verdict, symptom)
    known = Signature.of(diagnosis)
    variety = _variety(case) if known.may_swallow_others and not known.holds_for_any_graph else ""
    return Suspect(
        known.key, symptom, priority, _size(case), stored(case), origin, purpose, variety
    )


def survey_request(signature_id: int, entry: Entry) -> Suspect:
    evidence = entry.evidence
    priority = _priority(Purpose.SURVEY, Verdict(evidence.verdict), Symptom(evidence.symptom))
    case, size = entry.example.smallest, len(evidence.conditions)
    return Suspect(
        str(signature_id), evidence.symptom, priority, size, case, entry.origin, Purpose.SURVEY
    )


def full_triage_request(entry: Entry) -> Suspect:
    evidence, case = entry.evidence, entry.example.smallest
    priority = _priority(Purpose.TRIAGE, Verdict(evidence.verdict), Symptom(evidence.symptom))
    key = " ".join([evidence.operator, evidence.symptom, *evidence.condition_keys])
    return Suspect(key, evidence.symptom, priority, 0, case, entry.origin, variety=IN_FULL)


def upstream_request(digest: str, case: Case) -> Suspect:
    """First in line: there are few, each is cheap, and findings are ranked by them."""
    origin = Origin("catalogue")
    return Suspect(digest, Symptom.WRONG_VALUE, -1, 0, stored(case), origin, Purpose.UPSTREAM)


def _priority(purpose: Purpose, verdict: Verdict, symptom: Symptom) -> int:
    """Triage first, then surveys, then audits. In each by turn, and wrong results first."""
    tier = [Purpose.TRIAGE, Purpose.SURVEY, Purpose.AUDIT].index(purpose)
    turn = max(TURNS.get(verdict, verdict.rank), LATER_TURNS.get(symptom, 0))
    return (tier * len(Verdict) + turn) * len(Symptom) + symptom.rank


def _size(case: Case) -> int:
    return 1000 * len(case.nodes) + case.elements


def _variety(case: Case) -> str:
    """Two bugs behind one key differ in what they need: other conditions, or a larger case."""
    unusual = sorted(conditions(case))
    return ", ".join(
        [
            f"under {4 ** ((case.elements.bit_length() + 1) // 2)} elements",
            *unusual,
        ]
    )
