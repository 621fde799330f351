"""Survive the night parade of a hundred demons, who turn out to be ten thousand."""

from saisei import Game, Theme
from saisei.games.hyakki.bot import bot
from saisei.games.hyakki.rules import SCREEN
from saisei.games.hyakki.title import Title

PREVIEW_TICK = 8400

game = Game(
    Title,
    name="hyakki",
    title="Hyakki",
    size=(int(SCREEN.width), int(SCREEN.height)),
    pixel_art=True,
    theme=Theme(accent="#ffc857", panel="#150f26f0", border="#5a4680", corner=0),
    bot=bot,
)
