"""Gathering seeds, and cutting real models into them."""
