from storage import incidents
from storage.records import Incident, StoredCase
from tests.storage.stored import TVM

CASE = StoredCase(b"m", b"i", "fused")


def kept_of(db, *arrivals):
    with db.writing() as transaction:
        incidents.add(transaction, TVM.build, arrivals)
        return [
            (each.summary, each.detail, case) for each, case in incidents.with_cases(transaction)
        ]


def test_the_newest_three_of_a_summary_stay_with_their_cases(db):
    repeats = [Incident("own error", "often", str(number), CASE) for number in range(5)]
    assert kept_of(db, Incident("own error", "once", "", None), *repeats) == [
        ("once", "", None),
        *(("often", detail, CASE) for detail in "234"),
    ]


def test_a_flood_of_one_kind_is_bounded_and_leaves_the_other(db):
    flood = [
        Incident("unconfirmed", str(n // 2), "", CASE) for n in range(2 * incidents.KEPT_A_KIND + 2)
    ]
    kept = [summary for summary, *_ in kept_of(db, Incident("own error", "rare", "", CASE), *flood)]
    assert kept == ["rare", *(str(n + 1) for n in range(incidents.KEPT_A_KIND))]
