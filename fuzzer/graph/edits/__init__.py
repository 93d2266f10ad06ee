"""The edits that mutators, shrink passes and reports share."""
