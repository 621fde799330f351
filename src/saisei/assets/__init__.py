"""A name inside the game's folder, turned into an immutable value."""
