"""Child processes, in which alone TVM and ONNX Runtime run."""
