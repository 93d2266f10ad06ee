"""What a release offered stays. Each text file here is one release's, and is never changed."""

from pathlib import Path

from tests.promises.surface import surface


def test_nothing_that_a_release_offered_has_gone(tmp_path):
    releases = Path(__file__).parent.glob("*.txt")
    promised = {line for release in releases for line in release.read_text().splitlines()}
    assert "api.fuzz" in promised
    assert sorted(promised - surface(tmp_path)) == []
