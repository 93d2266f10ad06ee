"""Compare outputs, blame a node, and give a verdict with its reason."""
