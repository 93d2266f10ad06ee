"""A finding's case with one thing changed at a time."""
