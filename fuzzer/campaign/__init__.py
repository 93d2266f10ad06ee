"""Campaigns: the driver, its Ray workers, the corpus and the triage queue."""
