"""Crowds: actors in columns, their handles and their movement."""
