"""Lets a command take a story's folder, with no Python in it, in the place of a game."""

from pathlib import Path

from saisei.finding import MAIN_FILES, find_game
from saisei.game import Game


def game_or_story(given: str) -> Game:
    """Return what `find_game` does, or the story that this folder or its `story` folder holds."""
    folder = Path(given)
    if not any((folder / name).is_file() for name in MAIN_FILES):
        for each in (folder, folder / "story"):
            if each.is_dir() and any(each.glob("[eE][vV][eE][nN][tT][sS].*")):
                from saisei.kits.story.game import game_of_folder

                return game_of_folder(each)
    return find_game(given)
