"""Finds what keeps growing in a game, and what outlives its scene."""
