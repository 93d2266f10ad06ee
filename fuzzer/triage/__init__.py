"""From one failure to one signature: cures, shrink, conditions, confirm, place. No database."""
