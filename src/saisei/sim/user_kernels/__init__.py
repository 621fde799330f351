"""`@kernel`: a game's own loops, checked, rewritten and compiled."""
