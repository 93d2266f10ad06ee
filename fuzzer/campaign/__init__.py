"""A campaign: its driver, its cluster, its workers and its seeds."""
