"""Games from waiting tickets. Start at `matcher.match_queue`."""
