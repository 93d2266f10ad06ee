"""What a TVM's failures mean for the findings of other builds."""

from collections.abc import Iterable

from fuzzer.findings.grouping import keys_on_any_build
from fuzzer.findings.history import History
from fuzzer.findings.kinship import Kinship
from fuzzer.vocabulary import Status
from storage import marks, replays, signatures
from storage.database import Transaction
from storage.records import Evidence, Mark, Replay, StoredSignature, TvmBuild
from storage.tables import now


class RegressionWatch:
    """A fixed finding that is hit on the TVM that fixed it, or a later one, has regressed."""

    def __init__(self, tvm: TvmBuild) -> None:
        self._tvm = tvm
        self._marks_seen = 0
        self._fixed: dict[int, set[str]] = {}  # the keys of each finding
        self._harmless: set[int] = set()  # signatures
        self.found: list[int] = []

    def check(self, db: Transaction, hit: Iterable[StoredSignature]) -> None:
        if (newest := marks.newest_id(db)) != self._marks_seen:
            self._marks_seen, self._fixed, self._harmless = newest, self._fixed_here(db), set()
        for row in hit if self._fixed else ():
            if row.id not in self._harmless:
                self._harmless.add(row.id)
                keys = keys_on_any_build(row.evidence)
                for finding_id in [each for each, its in self._fixed.items() if its & keys]:
                    self._regress(db, finding_id, row.evidence)

    def _fixed_here(self, db: Transaction) -> dict[int, set[str]]:
        known = list(replays.tvms(db))
        return {
            finding_id: _keys(signatures.of_finding(db, finding_id))
            for finding_id in marks.with_status(db, Status.FIXED)
            if History.of(replays.of_finding(db, finding_id)).should_pass_on(self._tvm, known)
        }

    def _regress(self, db: Transaction, finding_id: int, hit: Evidence) -> None:
        note = f"hit again on TVM {self._tvm.version} ({self._tvm.build})"
        marks.add(db, finding_id, Mark(now(), Status.REGRESSED, note=note))
        replays.put(db, finding_id, Replay(self._tvm, hit.symptom, is_same_failure=True))
        del self._fixed[finding_id]
        self.found.append(finding_id)


def new_on_every_build(db: Transaction, finding_ids: Iterable[int], tvm: TvmBuild) -> list[int]:
    """Those of a TVM's findings whose cause no other build has shown."""
    others = (other.build for other in replays.tvms(db) if other.build != tvm.build)
    rows = [row for build in others for row in signatures.on_tvm(db, build)]
    elsewhere = Kinship(db, rows)
    for row in rows:
        for key in keys_on_any_build(row.evidence):
            elsewhere.add(key, row.finding_id)

    def is_known(evidence: Evidence) -> bool:
        return any(elsewhere.owner(key, [evidence]) for key in keys_on_any_build(evidence))

    own = {each: signatures.of_finding(db, each) for each in finding_ids}
    return [each for each, its in own.items() if not any(is_known(row.evidence) for row in its)]


def _keys(rows: Iterable[StoredSignature]) -> set[str]:
    return {key for row in rows for key in keys_on_any_build(row.evidence)}
