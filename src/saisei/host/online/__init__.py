"""Matches in a window: getting into one, playing it, and getting out."""
