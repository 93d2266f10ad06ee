"""Users' files as cases, and cases as files."""
