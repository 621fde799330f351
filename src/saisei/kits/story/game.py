"""`StoryGame`: a whole visual novel from a folder."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from saisei import Direction, Game, Library, Scene, Theme
from saisei.inner import LONGEST_NAME, Catalog, definition_of, redefine
from saisei.kits.story.files.folder import folded
from saisei.kits.story.player.bot import reading_bot
from saisei.kits.story.player.calls import Function, calls_from, require_calls
from saisei.kits.story.player.settings import StorySettings
from saisei.kits.story.player.title import Title
from saisei.kits.story.player.words import words_of
from saisei.kits.story.shelf import Source, book_of

_FONTS = "Georgia, DejaVu Serif, Noto Serif, default"
_THEME = Theme(
    text="#f6f1e7", dim="#a9a8bd", accent="#ffcf87", panel="#10131fec", border="#4b4a63", size=22
)
_ACTIONS = {
    "move": Direction(
        *((side, f"pad:dpad_{side}", f"pad:left_stick_{side}") for side in Direction._fields)
    ),
    "cancel": ("escape", "mouse:right", "pad:b"),
    "pause": ("escape", "mouse:right", "pad:start"),
    "rollback": ("page up", "backspace", "pad:left_shoulder"),
    "skip": ("ctrl", "pad:right_trigger"),
    "keep_skipping": ("tab", "pad:right_shoulder"),
    "auto": ("a", "pad:back"),
    "backlog": ("l", "pad:y"),
    "hide": ("h", "mouse:middle", "pad:x"),
}


class StoryGame(Game):
    """A `Game` with a title, a reader, settings and a list of endings, for the story in `folder`.

    `scenes` gives the classes that the `scene` column names, and `calls` the functions for `@call`,
    which take the world and the flags. Other options are those of `Game`.
    """

    def __init__(
        self,
        folder: str = "story",
        *,
        name: str,
        scenes: Mapping[str, Callable[[], Scene]] | None = None,
        calls: Mapping[str, Function] | None = None,
        **options: Any,
    ) -> None:
        source = Source(folder)
        home, known = options.pop("_home", None), calls_from(scenes, calls)
        own: dict[str, Any] = {"size": (1280, 720), "theme": _THEME, "bot": reading_bot()}
        own |= {"words": partial(words_of, source=source)} | options
        own["actions"] = _ACTIONS | ({} if known else {"fire": ()}) | options.get("actions", {})
        own["screens"] = {"settings": partial(StorySettings, source=source)} | options.get(
            "screens", {}
        )
        super().__init__(partial(Title, source=source), name=name, **own)
        game = definition_of(self)
        if home:
            assets = Library(home)
            catalog = Catalog({"__file__": str(home / "story")}, assets.load)
            game = replace(game, assets=assets, catalog=catalog, locator=str(home))
        book = book_of(game, source)
        if not home:
            require_calls(book, known)
        settings = next(iter(book.editions.values())).settings
        font = settings.get("font", "")
        in_folder = f"{folder}/{font}" if re.search(r"(?i)\.[ot]t[fc]$", font) else font
        game = replace(
            game,
            title=options.get("title") or settings.get("title") or name.removeprefix("story-"),
            font=game.font or f"{in_folder}, {_FONTS}",
            factories={**game.factories, "story calls": known},
        )
        redefine(self, game)


def game_of_folder(folder: Path) -> StoryGame:
    """Make a game with no Python. It offers a menu of results in the place of a scene or a call."""
    home = Path(os.path.abspath(folder))
    called = home.parent.name if folded(home.name) == "story" else home.name
    name = re.sub(r"[\x00-\x1f/\\]", "_", called)
    return StoryGame(".", name=f"story-{name}"[:LONGEST_NAME], _home=home)
