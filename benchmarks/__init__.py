"""Benchmarks. Each prints ratios that were measured within one run."""
