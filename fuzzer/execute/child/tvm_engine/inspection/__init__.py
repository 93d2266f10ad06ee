"""Ways to watch TVM at work: coverage, traces, passes, and what the importer makes."""
