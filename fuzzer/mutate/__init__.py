"""Mutators: one family a file, and one table of them all."""
