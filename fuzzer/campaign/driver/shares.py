"""How the compiles are shared between fuzzing and each kind of job in the triage queue."""

from enum import Enum, auto

from fuzzer.triage.suspects import is_urgent
from fuzzer.vocabulary import Symptom
from storage.records import Purpose, Suspect

# A job's compiles, times its price, are paid for by as many of fuzzing. So a backlog of triage
# gets a sixth of them, surveys a tenth, and audits, which seldom find anything, 4%.
PRICES = {Purpose.TRIAGE: 5, Purpose.SURVEY: 9, Purpose.AUDIT: 24}
# A long queue hides causes, so its triage gets half of the compiles.
LONG_QUEUE, PRICE_IN_A_LONG_QUEUE = 300, 1
# A hang costs as much as fifty other findings, so the first waits until fuzzing has paid for it.
COMPILES_OF_A_HANG = 3000


class Share(Enum):
    """Audits and hangs have their own, so that they hold up no other job."""

    USUAL = auto()
    AUDITS = auto()
    HANGS = auto()


class Shares:
    def __init__(self) -> None:
        self._credits = dict.fromkeys(Share, 0)
        self._credits[Share.HANGS] = -COMPILES_OF_A_HANG * PRICES[Purpose.TRIAGE]

    def is_due(self, share: Share) -> bool:
        return self._credits[share] >= 0

    def earn(self, compiles_of_fuzzing: int) -> None:
        for share in Share:
            self._credits[share] += compiles_of_fuzzing
        self.forfeit(Share.HANGS)  # so that they never come in a row

    def forfeit(self, share: Share) -> None:
        """What it has saved up goes, and a debt stays."""
        self._credits[share] = min(self._credits[share], 0)

    def pay(self, job: Suspect, compiles: int, waiting: int) -> None:
        # A debt for the urgent jobs of the first minutes would hold up all others for an hour.
        if is_urgent(job):
            return
        share = _share_of(job)
        is_pressing = (share, job.purpose) == (Share.USUAL, Purpose.TRIAGE) and waiting > LONG_QUEUE
        price = PRICE_IN_A_LONG_QUEUE if is_pressing else PRICES[job.purpose]
        self._credits[share] -= compiles * price


def _share_of(job: Suspect) -> Share:
    if job.purpose is Purpose.AUDIT:
        return Share.AUDITS
    return Share.HANGS if job.symptom == Symptom.TIMEOUT else Share.USUAL
