"""Seed graphs: our own, as ONNX text, and ONNX's node tests."""

from pathlib import Path

OWN_GRAPHS = Path(__file__).parent / "graphs"
