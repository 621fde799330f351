"""A story whose settings.csv alone makes it pixel art. It asks for a name, and rolls a die."""

from saisei.kits.story import StoryGame

PICTURE_TICK = 730

game = StoryGame("stories/beacon", name="beacon")

if __name__ == "__main__":
    game.play()
