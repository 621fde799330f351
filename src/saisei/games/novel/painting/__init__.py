"""Paints the story's pictures. Run `python -m saisei.games.novel.painting` after a change."""
