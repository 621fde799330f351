"""Explains a game's mistakes on its own lines."""
