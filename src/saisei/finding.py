"""Finds a game by its name or its path, and imports it."""

import importlib
import importlib.machinery
import importlib.util
import linecache
import os
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path
from types import ModuleType

from saisei.errors import BadInputError, suggestion
from saisei.game import Game
from saisei.plugins import Entry
from saisei.plugins.loading import installed
from saisei.sim.definition import definition_of

GAMES_GROUP = "saisei.games"
BUNDLED_FOLDER = Path(__file__).parent / "games"
MAIN_FILES = ("__init__.py", "game.py", "main.py", "__main__.py")


def bundled_names() -> list[str]:
    """List the games that come with Saisei, importing none."""
    found = pkgutil.iter_modules([str(BUNDLED_FOLDER)])
    return sorted(each.name for each in found if not each.name.startswith("_"))


def named_game(name: str) -> Game | None:
    """Return a bundled or installed game. The name is only compared, never used as a path."""
    if name in bundled_names():
        return _game_in(importlib.import_module(f"saisei.games.{name}"), name)
    from importlib.metadata import entry_points

    for point in entry_points(group=GAMES_GROUP, name=name):
        found = point.load()
        return found if isinstance(found, Game) else _game_in(found, name)
    for entry in _listed_games():
        if entry.name == name and entry.factory:
            if not isinstance(game := entry.factory(), Game):
                raise BadInputError(f"The plugin {entry.plugin!r} gave no Game for {name!r}.")
            return game
    return None


def game_names() -> list[str]:
    """List the bundled games and the installed ones, importing no game."""
    from importlib.metadata import entry_points

    names = [each.name for each in _listed_games()]
    return names + sorted(entry_points(group=GAMES_GROUP).names - set(names))


def _listed_games() -> list[Entry]:
    return installed("games", {"bundled": bundled_names(), "installed": (), "last": ()})


def find_game(given: str) -> Game:
    """Return the game of this name, or the one that this file or package defines as `game`."""
    path = Path(given)
    is_name = given == path.name and not given.endswith(".py")
    if is_name and (game := named_game(given) or named_game(given.lower())):
        return game
    if os.path.isdir(given):
        for name in MAIN_FILES:
            if (path / name).is_file():
                return _game_in(_import(path.resolve() / name), given)
        if _has_events(story_folder(path)):
            from saisei.kits.story.game import game_of_folder

            return game_of_folder(story_folder(path))
        raise BadInputError(
            f"{given} holds no game: it has none of {', '.join(MAIN_FILES)}, or events.csv."
        )
    if os.path.isfile(given):
        if path.suffix.lower() not in (".py", ".pyw"):
            raise BadInputError(f"{given} is not a Python file, so it cannot define a game.")
        return _game_in(_import(path.resolve()), given)
    nearby = [*bundled_names(), *(str(each) for each in Path().glob("*.py"))]
    raise BadInputError(
        f"There is no game or file named {given}.{suggestion(given, nearby)} "
        f"The bundled games are: {', '.join(bundled_names())}."
    )


def story_folder(given: Path) -> Path:
    """The table itself will do, and so will a game's folder that keeps its story in `story`."""
    if given.is_file() and given.stem.lower() == "events":
        return given.parent
    return given / "story" if (given / "story").is_dir() and not _has_events(given) else given


def _has_events(folder: Path) -> bool:
    return any(folder.glob("[eE][vV][eE][nN][tT][sS].*"))


def reload_game(game: Game) -> Game:
    """Import a game's modules afresh, from what its files say now."""
    catalog = definition_of(game).catalog
    stale = {id(each) for each in catalog.modules("game").values()}
    for name, module in list(sys.modules.items()):
        if id(getattr(module, "__dict__", None)) in stale and name != "__main__":
            del sys.modules[name]
            # Cached bytecode goes by the second of the last change, which two edits can share.
            with suppress(OSError, TypeError):
                Path(module.__cached__).unlink()
    linecache.clearcache()
    importlib.invalidate_caches()
    return find_game(definition_of(game).locator)


def _import(file: Path) -> ModuleType:
    """Import a file as Python would: inside its packages, with its neighbours importable."""
    top = file.parent if file.name == "__init__.py" else file.with_suffix("")
    parts = [top.name]
    while (top.parent / "__init__.py").is_file():
        top = top.parent
        parts.insert(0, top.name)
    if str(top.parent) not in sys.path:
        sys.path.insert(0, str(top.parent))
    name = ".".join(parts)
    if len(parts) > 1:
        return importlib.import_module(name)
    if getattr(sys.modules.get(name), "__file__", None) == str(file):
        return sys.modules[name]
    if name in sys.modules or name in sys.stdlib_module_names or "." in name:
        name = f"saisei_game_{name.replace('.', '_')}"
    loader = _SourceLoader(name, str(file))
    specification = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert specification
    module = sys.modules[name] = importlib.util.module_from_spec(specification)
    try:
        loader.exec_module(module)
    except BaseException:
        sys.modules.pop(name, None)
        raise
    return module


class _SourceLoader(importlib.machinery.SourceFileLoader):
    """Like `python game.py`, leaves no bytecode beside the game, and reads none."""

    def path_stats(self, path: str) -> dict[str, float]:
        raise OSError


def _game_in(module: ModuleType, given: str) -> Game:
    game = getattr(module, "game", None)
    if isinstance(game, ModuleType):
        game = getattr(game, "game", None)
    if not isinstance(game, Game):
        raise BadInputError(f'{given} defines no `game`. Add: game = Game(MyScene, name="mine")')
    return game
