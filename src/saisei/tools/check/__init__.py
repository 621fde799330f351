"""Looks for whatever makes a game diverge or fail to save."""
