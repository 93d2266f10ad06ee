"""Whose fault a failure is, and why."""
