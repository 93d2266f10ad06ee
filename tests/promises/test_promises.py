"""What the manual of the last release shows is still offered.

`released.txt` lists it. A line may go once CHANGELOG.md has the upgrade step for it.
"""

from pathlib import Path

import pytest

from tests.promises.surface import surface


@pytest.mark.slow
def test_nothing_that_the_released_manual_shows_has_gone(tmp_path, planted_python):
    promised = set(Path(__file__).with_name("released.txt").read_text().splitlines())
    assert "api.fuzz" in promised
    assert sorted(promised - surface(tmp_path, planted_python)) == []
