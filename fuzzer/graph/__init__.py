"""Cases, their files, and the graph edits that mutators and shrink passes share."""
