"""A case, the draft through which it is edited, and its stored form."""
