"""Fly through three stages of bullets to the eye of a typhoon."""

from saisei import Game, Theme
from saisei.games.storm.bot import bot
from saisei.games.storm.menus import Title
from saisei.games.storm.rules import SCREEN

PREVIEW_TICK = 1140

game = Game(
    Title,
    name="storm",
    title="Storm",
    size=(int(SCREEN.width), int(SCREEN.height)),
    actions={
        "focus": ("shift", "pad:right_shoulder", "pad:x"),
        "bomb": ("x", "pad:b"),
    },
    bot=bot,
    theme=Theme(accent="#8fe9ff", panel="#0b0e22d8", border="#3b4478", size=20),
)
