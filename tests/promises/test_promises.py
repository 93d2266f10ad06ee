"""What a release offered stays. Each text file here is one release's, and is never changed."""

import pickle
from pathlib import Path

from tests.promises.surface import surface


def test_nothing_that_a_release_offered_has_gone(tmp_path):
    releases = Path(__file__).parent.glob("*.txt")
    promised = {line for release in releases for line in release.read_text().splitlines()}
    assert "api.fuzz" in promised
    assert sorted(promised - surface(tmp_path)) == []


def test_a_driver_of_another_release_can_ask_a_node_for_its_software():
    """Ray sends a function by its name, as pickle does, in both directions."""
    as_released = b"cfuzzer.campaign.software\nsoftware_of\n."
    software_of = pickle.loads(as_released)
    assert pickle.dumps(software_of, protocol=0).startswith(as_released[:-1])
    assert software_of(None).keys() >= {"Mutagraph", "TVM", "ONNX Runtime", "onnx"}
