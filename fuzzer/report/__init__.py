"""A finding as a script, an issue and a regression test."""
