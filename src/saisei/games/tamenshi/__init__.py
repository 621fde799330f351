"""A falling-tile puzzle: connect mahjong tiles of one suit into melds."""

from saisei import Game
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
    actions={
        "drop": ["space", "up", "at:w", "return", "pad:a"],
        "cancel": ["escape", "pad:b"],  # not X, which lies beside undo
        "hint": ["h", "pad:y"],
        "undo": ["z", "backspace", "pad:x"],
        "redo": ["y", "pad:right_shoulder"],
        "restart": ["r", "pad:back"],
    },
)
