"""Actions, and what a game reads of its players."""
