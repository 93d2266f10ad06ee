"""A campaign on separate hosts, under random faults."""
