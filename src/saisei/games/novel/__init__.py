"""Lost Property, a visual novel: the last evening of a seaside station, in English and Japanese."""

from saisei.kits.story import StoryGame, reading_bot

PREVIEW_TICK = 700

game = StoryGame("story", name="novel", bot=reading_bot(pace=20))
