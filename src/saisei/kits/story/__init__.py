"""Visual novels from a writer's spreadsheet and text files, and dialogue for any game."""

from saisei.kits.story.game import StoryGame
from saisei.kits.story.player.bot import reading_bot
from saisei.kits.story.player.dialogue import play_scenario, say

__all__ = ["StoryGame", "play_scenario", "reading_bot", "say"]
