"""Tools that work on a game from outside."""
