"""What runs in child processes.

This folder is run by path, possibly by a Python that has TVM and no Mutagraph. So it imports only
itself (relatively), the standard library, numpy, onnx and the engine that it serves.
"""
