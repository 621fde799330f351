"""A platformer in which some things remember what you rewind."""

from saisei import Game, Theme
from saisei.games.platformer.bot import bot
from saisei.games.platformer.title import Title

PREVIEW_TICK = 330

game = Game(
    Title,
    name="platformer",
    title="Second Thoughts",
    size=(960, 540),
    pixel_art=True,
    theme=Theme(size=22, accent="#8dffc4", panel="#2a1f3de0", border="#6d7494"),
    bot=bot,
    actions={"jump": ["space", "z", "up", "at:w", "pad:a"], "restart": ["r", "pad:back"]},
    host_keys={"rewind": ["shift", "tab", "pad:x", "pad:left_shoulder"]},
)
