"""The command line: parses arguments and shows things."""
