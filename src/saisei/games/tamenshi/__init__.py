"""A falling-tile puzzle: connect mahjong tiles of one suit into melds."""

from saisei import Direction, Game
from saisei.games.tamenshi.art import SCREEN
from saisei.games.tamenshi.bot import bot
from saisei.games.tamenshi.panels import THEME
from saisei.games.tamenshi.title import Title

PREVIEW_TICK = 2400

game = Game(
    Title,
    name="tamenshi",
    title="Tamenshi",
    size=SCREEN,
    theme=THEME,
    bot=bot,
    players=(1, 2),
    actions={
        "move": Direction(
            left=("left", "at:a", "p2:at:j", "pad:dpad_left", "pad:left_stick_left"),
            right=("right", "at:d", "p2:at:l", "pad:dpad_right", "pad:left_stick_right"),
            up=("up", "at:w", "pad:dpad_up", "pad:left_stick_up"),
            down=("down", "at:s", "p2:at:k", "pad:dpad_down", "pad:left_stick_down"),
        ),
        "drop": ["space", "up", "at:w", "return", "p2:at:i", "pad:a"],
        "cancel": ["escape", "pad:b"],  # not X, which lies beside undo
        "hint": ["h", "p2:at:o", "pad:y"],
        "undo": ["z", "backspace", "pad:x"],
        "redo": ["y", "pad:right_shoulder"],
        "restart": ["r", "pad:back"],
    },
)
