"""A visual novel of a seaside station's last evening, in two languages."""

from saisei.kits.story import StoryGame, reading_bot

PREVIEW_TICK = 700

game = StoryGame("story", name="novel", bot=reading_bot(pace=20))
