"""Very many things, kept as columns."""
