"""`StoryGame`: a whole visual novel from a folder."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from saisei import Direction, Game, Library, Rect, Scene, Theme, World
from saisei.inner import LONGEST_NAME, Catalog, Definition, definition_of, redefine, rgba
from saisei.kits.story.files.folder import folded
from saisei.kits.story.player.bot import reading_bot
from saisei.kits.story.player.calls import Function, calls_from, require_calls
from saisei.kits.story.player.layout import Layout
from saisei.kits.story.player.reader import Reader
from saisei.kits.story.player.settings import StorySettings
from saisei.kits.story.player.title import Title
from saisei.kits.story.player.words import words_of
from saisei.kits.story.shelf import EARLIER_TEXTS, STORY_LOOK, Source, book_of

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
    "keep_skipping": ("s", "pad:right_shoulder"),
    "auto": ("a", "pad:back"),
    "backlog": ("l", "pad:y"),
    "hide": ("h", "mouse:middle", "pad:x"),
}


class StoryGame(Game):
    """A `Game` with a title, a reader, settings and a list of endings, for the story in `folder`.

    `scenes` gives the classes that the `scene` column names, and `calls` the functions for `@call`,
    which take the world and the flags. `earlier` gives, for each former `version`, a folder of
    its texts, on which its replays still play. Other options are those of `Game`.
    """

    def __init__(
        self,
        folder: str = "story",
        *,
        name: str,
        scenes: Mapping[str, Callable[[], Scene]] | None = None,
        calls: Mapping[str, Function] | None = None,
        earlier: Mapping[str, str] | None = None,
        **options: Any,
    ) -> None:
        source = Source(folder)
        home, known = options.pop("_home", None), calls_from(scenes, calls)
        own: dict[str, Any] = {"size": (1280, 720), "theme": _THEME, "bot": reading_bot()}
        own["touch"] = bool(scenes)  # taps are enough to read, but maybe not for a minigame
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
        if not home:
            require_calls(book_of(game, source), known)
        factories = {**game.factories, "story calls": known}
        game = replace(game, factories=factories, saves_on_closing=_is_being_read)
        former = {
            version: partial(_former, game, source, options, version, texts)
            for version, texts in (earlier or {}).items()
        }
        redefine(self, replace(_dressed(game, source, options), earlier=former))


def _dressed(game: Definition, source: Source, options: Mapping[str, Any]) -> Definition:
    """Apply the story's settings, except where `Game`'s own option was given."""
    book = book_of(game, source)
    look, title = book.look(), book.setting("title", book.language_like(""))
    size = look.size or game.size
    colors = {
        **{"text": look.text_color, "dim": look.faint_color, "accent": look.accent_color},
        **{"panel": look.box_color, "border": look.border_color, "shade": look.shade_color},
    }
    theme: dict[str, Any] = {name: color for name, color in colors.items() if color}
    if look.box_color and not look.shade_color:  # the backlog's text stands on the shade
        theme["shade"] = (*rgba(look.box_color)[:3], 176)
    theme |= {} if look.corner is None else {"corner": look.corner}
    theme |= {"size": min(22, Layout(Rect(0, 0, *size)).size(26))} if look.size else {}
    own: dict[str, Any] = {
        "title": title or game.name.removeprefix("story-"),
        "font": f"{look.font}, {'pixel' if look.pixel_art else _FONTS}",
        "icon": look.icon.file if look.icon else game.icon,
        "size": size,
        "pixel_art": look.pixel_art,
        "theme": replace(_THEME, **theme),
    }
    own = {name: value for name, value in own.items() if not options.get(name)}
    return replace(game, factories={**game.factories, STORY_LOOK: {"": book.look}}, **own)


def _former(
    game: Definition, source: Source, options: Mapping[str, Any], version: str, texts: str
) -> Definition:
    factories = {**game.factories, EARLIER_TEXTS: {source.folder: lambda: texts}}
    return _dressed(replace(game, version=version, factories=factories), source, options)


def _is_being_read(world: World) -> bool:
    return any(isinstance(each, Reader) and not each.telling.is_over for each in world.scenes)


def game_of_folder(folder: Path) -> StoryGame:
    """Make a game with no Python. It offers a menu of results in the place of a scene or a call."""
    home = Path(os.path.abspath(folder))
    called = home.parent.name if folded(home.name) == "story" else home.name
    name = re.sub(r"[\x00-\x1f/\\]", "_", called)
    return StoryGame(".", name=f"story-{name}"[:LONGEST_NAME], _home=home)
