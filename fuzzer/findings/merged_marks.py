"""One history from the marks that two databases have for a finding."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fuzzer.findings.marking import BY_MERGE
from fuzzer.vocabulary import Status
from storage import marks
from storage.database import Transaction
from storage.records import Mark

# Of two marks that were made independently, the one with the higher rank stands, or else ours.
RANKS: dict[str, int] = {
    Status.NEW: 0,
    Status.DISMISSED: 1,
    Status.DUPLICATE: 1,
    Status.REPORTED: 2,
    Status.FIXED: 3,
    Status.REGRESSED: 4,
}


def take_marks(theirs: Mapping[int, list[Mark]], db: Transaction, ids: Mapping[int, int]) -> None:
    """Add the marks that we lack. `ids` maps each of their findings to its id here."""
    histories, originals = marks.by_finding(db, set(ids.values())), marks.originals(db)
    added: dict[int, list[Mark]] = {}
    # Originals go first, so that a duplicate and an original that they have swapped make no circle.
    for there in sorted(theirs, key=lambda each: theirs[each][-1].duplicate_of is not None):
        here, original = ids[there], theirs[there][-1].duplicate_of
        # Here the two may be one finding already, or folded the other way.
        is_circular = original is not None and here in marks.chain(ids[original], originals)
        ours = histories.get(here, [])
        if more := _to_add(ours, _translated(theirs[there], here, ids), is_circular):
            added.setdefault(here, []).extend(more)
            histories[here] = _united(ours, more)
            originals.pop(here, None)
            if (folded_into := histories[here][-1].duplicate_of) is not None:
                originals[here] = folded_into
    marks.put(db, added)


def _translated(history: Sequence[Mark], here: int, ids: Mapping[int, int]) -> list[Mark]:
    translated = []
    for mark in history:
        original = ids[mark.duplicate_of] if mark.duplicate_of else None
        if original != here:
            translated.append(replace(mark, duplicate_of=original))
        elif mark.url:  # nothing is a duplicate of itself, but the link is worth keeping
            translated.append(replace(mark, status=Status.NEW, duplicate_of=None))
    return translated


def _to_add(ours: list[Mark], theirs: list[Mark], is_circular: bool) -> list[Mark]:
    """Their marks that we lack, and one more if the newest of all is not the one that stands."""
    if not (unknown := _without(theirs, ours)):
        return []
    stands, yields = (
        (theirs, ours) if not is_circular and _prevail(theirs, ours) else (ours, theirs)
    )
    status, original = (
        (stands[-1].status, stands[-1].duplicate_of) if stands else (Status.NEW, None)
    )
    link = marks.link_of(stands) or marks.link_of(_without(yields, stands))
    united = _united(ours, unknown)
    newest = united[-1]
    if (newest.status, newest.duplicate_of, marks.link_of(united)) == (status, original, link):
        return unknown
    url = None if link == marks.link_of(united) else link or ""
    return [*unknown, Mark(marks.just_after(united), status, url, original, BY_MERGE)]


def _prevail(theirs: list[Mark], ours: list[Mark]) -> bool:
    if not ours:
        return True
    if not _without(theirs[-1:], ours):  # we have seen their newest, and gone on
        return False
    their_status, our_rank = theirs[-1].status, RANKS[ours[-1].status]
    if not _without(ours[-1:], theirs):  # they have seen ours, but may not dismiss what we filed
        return their_status != Status.DISMISSED or our_rank < RANKS[Status.REPORTED]
    return RANKS[their_status] > our_rank


def _without(history: list[Mark], others: list[Mark]) -> list[Mark]:
    """The marks that `others` lacks. A mark's time identifies it in every database."""
    times = {mark.at for mark in others}
    return [mark for mark in history if mark.at not in times]


def _united(history: list[Mark], more: list[Mark]) -> list[Mark]:
    return sorted([*history, *more], key=lambda mark: mark.at)
