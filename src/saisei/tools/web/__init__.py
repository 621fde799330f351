"""Builds games for the web, serves them, and compares them with the desktop."""
