"""The tip jar: one-click virtual applause for a game or an article. Needs `saisei[tipjar]`."""

from saisei.tipjar.web import create_app

__all__ = ["create_app"]
