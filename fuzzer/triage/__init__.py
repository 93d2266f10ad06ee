"""From a failure to a finding: conditions, signatures, grouping, survey and recheck."""
