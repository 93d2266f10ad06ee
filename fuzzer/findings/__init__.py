"""What is stored: recording, grouping, ranking, marks, merging and rechecks."""
