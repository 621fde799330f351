"""Fly through three stages of bullets to the eye of a typhoon."""

from saisei import Direction, Game, Theme
from saisei.games.storm.bot import bot
from saisei.games.storm.menus import Title
from saisei.games.storm.rules import SCREEN

PREVIEW_TICK = 1140

game = Game(
    Title,
    name="storm",
    title="Storm",
    size=(int(SCREEN.width), int(SCREEN.height)),
    players=(1, 2),
    actions={
        "move": Direction(
            left=("left", "at:a", "p2:at:j", "pad:dpad_left", "pad:left_stick_left"),
            right=("right", "at:d", "p2:at:l", "pad:dpad_right", "pad:left_stick_right"),
            up=("up", "at:w", "p2:at:i", "pad:dpad_up", "pad:left_stick_up"),
            down=("down", "at:s", "p2:at:k", "pad:dpad_down", "pad:left_stick_down"),
        ),
        "fire": ("z", "space", "p2:at:n", "pad:a"),
        "focus": ("shift", "p2:at:h", "pad:right_shoulder", "pad:x"),
        "bomb": ("x", "p2:at:m", "pad:b"),
    },
    bot=bot,
    theme=Theme(accent="#8fe9ff", panel="#0b0e22d8", border="#3b4478", size=20),
)
