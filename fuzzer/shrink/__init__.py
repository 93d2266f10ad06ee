"""The minimiser: passes over a case and a predicate. It knows nothing of TVM."""
