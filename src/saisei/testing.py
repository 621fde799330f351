"""For a game's own tests."""
