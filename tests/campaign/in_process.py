"""Campaigns with no Ray, for tests whose subject is something else."""

from benchmarks.in_process import without_ray
from fuzzer import api


def fuzz(db, observer=None, **plan):
    """As `api.fuzz`. For the command line in this process, use `with without_ray():`."""
    with without_ray():
        return api.fuzz(api.Plan(workers=1, **plan), db, observer)
