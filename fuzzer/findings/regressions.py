"""What a TVM's failures mean for the findings of other builds."""

from collections.abc import Iterable

from fuzzer.findings.grouping import same_cause_across_builds
from fuzzer.findings.history import History
from fuzzer.triage.evidence import signature_of
from fuzzer.triage.signature import Signature
from fuzzer.vocabulary import Status
from storage import marks, replays, signatures
from storage.database import Transaction
from storage.records import Mark, Replay, TvmBuild
from storage.tables import now


class RegressionWatch:
    """A fixed finding that is hit on the TVM that fixed it, or a later one, has regressed."""

    def __init__(self, tvm: TvmBuild) -> None:
        self._tvm = tvm
        self._marks_seen = 0
        self._fixed: dict[int, list[Signature]] = {}
        self._harmless: set[Signature] = set()
        self.found: list[int] = []

    def check(self, db: Transaction, hit: Iterable[Signature]) -> None:
        if (newest := marks.newest_id(db)) != self._marks_seen:
            self._marks_seen, self._fixed, self._harmless = newest, self._fixed_here(db), set()
        for signature in set(hit) - self._harmless if self._fixed else ():
            self._harmless.add(signature)
            for finding_id, its in list(self._fixed.items()):
                alike = (old for old in its if old.operator == signature.operator or old.culprit)
                if any(same_cause_across_builds(old, signature) for old in alike):
                    self._regress(db, finding_id, signature)

    def _fixed_here(self, db: Transaction) -> dict[int, list[Signature]]:
        known = list(replays.tvms(db))
        return {
            finding_id: _signatures_of(db, finding_id)
            for finding_id in marks.with_status(db, Status.FIXED)
            if History.of(replays.of_finding(db, finding_id)).should_pass_on(self._tvm, known)
        }

    def _regress(self, db: Transaction, finding_id: int, hit: Signature) -> None:
        note = f"hit again on TVM {self._tvm.version} ({self._tvm.build})"
        marks.add(db, finding_id, Mark(now(), Status.REGRESSED, note=note))
        replays.put(db, finding_id, Replay(self._tvm, hit.symptom, is_same_failure=True))
        del self._fixed[finding_id]
        self.found.append(finding_id)


def new_on_every_build(db: Transaction, finding_ids: Iterable[int], tvm: TvmBuild) -> list[int]:
    """Those of a TVM's findings whose cause no other build has shown."""
    elsewhere = [
        signature_of(row.evidence)
        for other in replays.tvms(db)
        if other.build != tvm.build
        for row in signatures.on_tvm(db, other.build)
    ]
    return [
        finding_id
        for finding_id in finding_ids
        if not any(
            same_cause_across_builds(own, other)
            for own in _signatures_of(db, finding_id)
            for other in elsewhere
        )
    ]


def _signatures_of(db: Transaction, finding_id: int) -> list[Signature]:
    return [signature_of(row.evidence) for row in signatures.of_finding(db, finding_id)]
