"""Mutagraph: a graph-mutation fuzzer for Apache TVM. The verbs are in `fuzzer.api`."""
