"""The SQLite database. Plain records go in and come out."""
