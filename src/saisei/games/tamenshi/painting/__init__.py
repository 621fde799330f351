"""Paints pictures/. Run it with `python -m saisei.games.tamenshi.painting`."""
