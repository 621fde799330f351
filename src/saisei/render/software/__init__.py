"""The renderer that needs no GPU."""
