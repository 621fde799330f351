"""A trusted copy of a state in memory, which is put back into the same objects."""
