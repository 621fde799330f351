"""Walk through a grove, in the sunlight that falls between its leaves."""

from saisei import Game, Theme
from saisei.games.komorebi.bot import bot
from saisei.games.komorebi.layout import SIZE
from saisei.games.komorebi.walk import Walk

PREVIEW_TICK = 420

game = Game(
    Walk,
    name="komorebi",
    title="Komorebi",
    size=SIZE,
    actions={"filter": ("f", "pad:a"), "compare": ("c", "pad:x"), "depth": ("m", "pad:y")},
    bot=bot,
    theme=Theme(accent="#ffe9a0", panel="#10241fe0", border="#4d7358"),
)
