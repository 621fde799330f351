"""A visual novel of a seaside station's last evening, in two languages."""

from saisei.kits.story import StoryGame, reading_bot

PREVIEW_TICK = 760

game = StoryGame(
    "story", name="novel", version="2", earlier={"": "first_edition"}, bot=reading_bot(pace=20)
)
