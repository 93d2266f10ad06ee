"""Which finding a signature joins: the one with its key, unless that would dismiss it unseen."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from fuzzer.vocabulary import Status
from storage import marks
from storage.database import Transaction
from storage.records import Evidence, StoredSignature


def dismissed_in(db: Transaction) -> dict[int, int]:
    """Each dismissed finding and each of its duplicates, to the one that has the mark."""
    marked, originals = set(marks.with_status(db, Status.DISMISSED)), marks.originals(db)
    ends = {each: marks.chain(each, originals)[-1] for each in [*marked, *originals]}
    return {each: end for each, end in ends.items() if end in marked}


def covers(dismissed: Collection[Evidence], others: Iterable[Evidence]) -> bool:
    """A key is a guess, so a dismissal holds only for what fails alike and needs no less."""
    return all(
        any(
            seen.symptom == other.symptom and {*seen.condition_keys} <= {*other.condition_keys}
            for seen in dismissed
        )
        for other in others
    )


class Kinship:
    """The findings that have each key."""

    def __init__(self, db: Transaction, rows: Iterable[StoredSignature]) -> None:
        self._dismissed = dismissed_in(db)
        self._held: dict[int, list[Evidence]] = defaultdict(list)
        self._owners: dict[str, dict[int, None]] = defaultdict(dict)
        for row in rows:
            self.hold(row)

    def hold(self, row: StoredSignature) -> None:
        self._held[self._dismissed.get(row.finding_id, row.finding_id)].append(row.evidence)

    def add(self, key: str, finding_id: int) -> None:
        self._owners[key][finding_id] = None

    def has(self, key: str) -> bool:
        return bool(self._owners.get(key))

    def owner(
        self, key: str, group: Collection[Evidence], is_dismissed: bool = False
    ) -> int | None:
        """The first with this key that may take these in."""
        owners = self._owners.get(key, ())
        return next((each for each in owners if self.admits(each, group, is_dismissed)), None)

    def admits(self, finding_id: int, group: Collection[Evidence], is_dismissed: bool) -> bool:
        """`is_dismissed` says that the group brings that mark along."""
        held = self._held[self._dismissed.get(finding_id, finding_id)]
        if finding_id in self._dismissed:
            return is_dismissed or covers(held, group)
        return not is_dismissed or covers(group, held)
