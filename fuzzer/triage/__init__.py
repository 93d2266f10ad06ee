"""From one failure to one signature: match, confirm, shrink, conditions and survey. No database."""
