"""Grow graphs of the kind that passes and schedules work on: layers, branches and joins."""
