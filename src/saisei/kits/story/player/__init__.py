"""The scenes in which a story is read."""
