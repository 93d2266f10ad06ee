"""Users' own models: the verdict on a whole one, and all that stops it."""
