"""Reads the files of a writer, and lists every mistake in them at once."""
