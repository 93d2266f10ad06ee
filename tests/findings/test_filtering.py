import sqlite3
from contextlib import closing

import pytest

from fuzzer import api
from tests.storage.stored import restore


def ids(db, **filters):
    return sorted(each.id for each in api.findings(db, **filters))


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"search": "IGNORES  scatterelements"}, [3]),
        ({"search": '"ScatterElements ignores"'}, [3]),
        ({"search": '"ignores ScatterElements"'}, []),
        ({"search": "cosh scatterelements"}, []),
        ({"search": "#1 #4"}, [1, 4]),
        ({"search": "#4 cosh"}, []),
        ({"search": "#" + "9" * 30}, []),
        ({"search": "%"}, []),
        ({"symptom": "Wrong"}, [3]),
        ({"operator": "Asin", "opset": 9}, [4]),
        ({"operator": "ScatterElements", "opset": 11}, []),
        ({"layer": "Importer", "verdict": "bug", "symptom": "wrong"}, [3]),
        ({"layer": "pass"}, []),
    ],
)
def test_filters(recorded, filters, found):
    assert ids(recorded, **filters) == found


def test_an_id_finds_what_is_folded_or_a_duplicate(db_copy):
    assert api.listing(db_copy, api.FindingFilter(search="#1"), fold=True).total == 1
    api.mark(4, "duplicate", db_copy, of=2)
    assert ids(db_copy, search="#4") == [2]


@pytest.mark.parametrize("filters", [{"opset": 99}, {"layer": "front"}, {"search": "a " * 5000}])
def test_a_bad_filter_is_refused(recorded, filters):
    with pytest.raises(api.UsageError):
        api.findings(recorded, **filters)


def test_newest_goes_by_time_after_a_merge(db_copy, tmp_path):
    older = api.merge(restore("0001", tmp_path), db_copy).new
    newest = [each.id for each in api.findings(db_copy, order="newest")]
    assert newest[:4] == [4, 3, 2, 1]
    assert min(older) > 4


def test_the_surveys_of_the_first_format_count_in_the_grid(tmp_path):
    failing = "SELECT operator, version FROM operators WHERE state = 'failing'"
    with closing(sqlite3.connect(path := restore("0001", tmp_path))) as connection:
        before = set(connection.execute(failing))
    assert {(v.operator, v.version) for v in api.operators(path) if v.findings} > before
