"""Explores every way through a story."""
