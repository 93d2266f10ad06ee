from datetime import UTC, datetime

import pytest

from fuzzer.errors import UsageError
from fuzzer.text.times import duration, moment


def test_durations_and_times_are_read_as_people_type_them():
    assert [duration(text) for text in ("90", "3m", "1h 30min", "1.5H")] == [90, 180, 5400, 5400]
    assert moment("2026-01-02T03:00+01:00") == datetime(2026, 1, 2, 2, tzinfo=UTC)
    with pytest.raises(UsageError):
        duration("-3m")
