"""PROJECT: a visual novel. The whole story is in the folder `story`."""

from saisei.kits.story import StoryGame

game = StoryGame("story", name="PROJECT")

if __name__ == "__main__":
    game.play()
