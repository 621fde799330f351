"""`Game`: what a program hands to the engine."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from saisei.assets.library import Library
from saisei.errors import BadInputError, SaiseiError, suggestion
from saisei.importing import without_collections
from saisei.plugins.loading import factories_of
from saisei.screens import SCREENS
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.input.actions import Actions, Bindings, Direction, InputFrame
from saisei.sim.picture.effects import Effect
from saisei.sim.picture.stock_effects import EFFECTS
from saisei.sim.stepping import draw
from saisei.sim.store import encode_entry
from saisei.sim.widgets.theme import PLAIN, Theme
from saisei.sim.world import Scene, World
from saisei.state.snapshots.catalog import Catalog
from saisei.timeline.session import AnyPath, Session

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from saisei.render.choosing import Renderer

HOST_KEYS: dict[str, tuple[str, ...]] = {
    "rewind": ("tab", "pad:left_shoulder"),
    "online": ("f2",),
    "overlay": ("f3",),
    "restart": ("f4",),
    "save": ("f5",),
    "freeze": ("f6",),
    "step": ("f7",),
    "replay": ("f8",),
    "load": ("f9",),
    "fullscreen": ("f11",),
    "screenshot": ("f12",),
}
LONGEST_NAME = 60
LONGEST_SIDE = 8192
MOST_PLAYERS = 8


class Game:
    """A game's first scene and its settings. docs/scenes.md describes each.

    Its `folder`, where its images and other files are found, is that of the file that makes it.
    With `tool`, it is an editor or the like: nothing is recorded, the canvas follows the window,
    and the window's close button only sends the notice ("closing", "").
    """

    def __init__(
        self,
        scene: Callable[[], Scene],
        *,
        name: str,
        size: tuple[int, int] = (640, 480),
        title: str | None = None,
        version: str = "",
        icon: str | None = None,
        actions: Mapping[str, Bindings | Direction] | None = None,
        players: int | tuple[int, int] = 1,
        relay: str | None = None,
        pixel_art: bool = False,
        font: str | None = None,
        theme: Theme = PLAIN,
        screens: Mapping[str, Callable[[], Scene]] | None = None,
        words: Mapping[str, str] | Callable[[World], Mapping[str, str]] | None = None,
        effects: Mapping[str, Callable[..., Effect]] | None = None,
        plugins: Sequence[str] = (),
        bot: Callable[[World], InputFrame | None] | None = None,
        host_keys: Mapping[str, Bindings | None] | bool = True,
        history_megabytes: float = 64,
        autosave_seconds: float = 0,
        timer: bool = False,
        deterministic: bool = True,
        tool: bool = False,
        folder: AnyPath | None = None,
        touch: Mapping[str, tuple[float, float]] | bool = True,
    ) -> None:
        _check_first(scene)
        if not re.fullmatch(rf"[^\x00-\x1f/\\]{{1,{LONGEST_NAME}}}", name):
            raise SaiseiError(
                f"A game's name has 1 to {LONGEST_NAME} characters and no slash, unlike {name!r}."
            )
        if len(size) != 2 or not all(isinstance(n, int) and 0 < n <= LONGEST_SIDE for n in size):
            raise SaiseiError(f"A size is two whole numbers up to {LONGEST_SIDE}, unlike {size}.")
        fewest, most = players if isinstance(players, tuple) else (players, players)
        if not 1 <= fewest <= most <= MOST_PLAYERS:
            raise SaiseiError(f"A game has from 1 to {MOST_PLAYERS} players.")
        if relay is not None:
            from saisei.net.addresses import parse_place

            relay = parse_place(relay).relay
        main = _maker_of(self)
        file = Path(os.path.abspath(main.get("__file__") or "game"))
        assets = Library(Path(os.path.abspath(folder or file.parent)), confined=not tool)
        named = tuple(sorted({plugins} if isinstance(plugins, str) else set(plugins)))
        factories = factories_of(named)
        factories["effects"] = EFFECTS | factories.get("effects", {}) | dict(effects or {})
        all_actions = Actions.including(actions or {})
        self._renderer: Renderer | None = None
        self._definition = Definition(
            first_scene=scene,
            name=name,
            title=title or name,
            version=str(version),
            size=(size[0], size[1]),
            actions=all_actions,
            players=most,
            late_players=most - fewest,
            relay=relay,
            pixel_art=pixel_art,
            font=font,
            bot=bot,
            timer=timer,
            deterministic=deterministic,
            tool=tool,
            history_bytes=int(history_megabytes * (1 << 20)),
            autosave_ticks=round(autosave_seconds * TICKS_A_SECOND),
            host_keys=_host_keys(host_keys),
            touch=_touch(touch, all_actions),
            theme=theme,
            screens=SCREENS | dict(screens or {}),
            words=words if callable(words) else lambda world: words or {},
            plugins=named,
            factories=factories,
            locator=_locator(main.get("__name__", ""), file),
            assets=assets,
            icon=icon,
            catalog=Catalog(main, assets.load),
        )

    @property
    def name(self) -> str:
        """The name that its saves and replays carry."""
        return self._definition.name

    def play(self, *, seed: int | None = None, renderer: str = "auto") -> None:
        """Open a window, and play until it is closed."""
        with without_collections():
            from saisei.host.desktop.launch import play

        try:
            play(self._definition, seed=seed, renderer=renderer)
        except Exception as error:
            from saisei.diagnostics.tracebacks import users_traceback

            bad_input = isinstance(error, BadInputError)
            print(error if bad_input else users_traceback(error), file=sys.stderr)
            raise SystemExit(2 if bad_input else 1) from None

    def start(self, seed: int = 0, *, store: Mapping[str, Any] | None = None) -> Session:
        """Start the game with no window, for a test or a tool. `store` stands for a player's."""
        entries = tuple((key, encode_entry(key, value)) for key, value in (store or {}).items())
        return Session(self._definition, seed, entries, checks_input=True)

    def screenshot(self, session: Session, path: AnyPath | None = None) -> "NDArray[Any]":
        """Return a session's picture as height × width × RGB bytes, and write a PNG if asked."""
        from saisei.render import export
        from saisei.render.choosing import offscreen_renderer
        from saisei.render.images import pixels_of
        from saisei.state.files.container import write_atomically

        self._renderer = self._renderer or offscreen_renderer(self._definition, "software")
        surface = self._renderer.render(draw(session.world))
        if path is not None:
            write_atomically(Path(path), export.png(surface))
        return pixels_of(surface)[:, :, :3].copy()


def _check_first(scene: object) -> None:
    if not callable(scene):
        raise SaiseiError(f"Give Game the scene's class, {type(scene).__name__}, with no ().")
    if not isinstance(scene, type):
        return
    title = scene.__name__
    if not issubclass(scene, Scene):
        raise SaiseiError(f"A game starts with a Scene. Write `class {title}(Scene)`.")
    if scene.__init__ is Scene.__init__ and scene.__layout__.required:
        field = min(scene.__layout__.required)
        raise SaiseiError(
            f"Give {title}.{field} a default, or give Game `lambda: {title}({field}=...)`."
        )


def _maker_of(game: Game) -> dict[str, Any]:
    """Return the globals of the code that makes a game, looking past a subclass's `__init__`."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_locals.get("self") is game:
        frame = frame.f_back
    return frame.f_globals


def _host_keys(chosen: Mapping[str, Bindings | None] | bool) -> dict[str, tuple[str, ...]]:
    if isinstance(chosen, bool):
        return HOST_KEYS if chosen else {}
    for name in chosen.keys() - HOST_KEYS.keys():
        raise SaiseiError(f"The host has no key for {name!r}.{suggestion(name, HOST_KEYS)}")
    own = {
        name: (keys,) if isinstance(keys, str) else (*(keys or ()),)
        for name, keys in chosen.items()
    }
    taken = {key.lower() for keys in own.values() for key in keys}
    return HOST_KEYS | ({"online": ()} if taken & {*HOST_KEYS["online"]} else {}) | own


def _touch(
    chosen: Mapping[str, tuple[float, float]] | bool, actions: Actions
) -> dict[str, tuple[float, float]] | None:
    if isinstance(chosen, bool):
        return None if chosen else {}
    known = [*actions.directions, *actions.buttons, *HOST_KEYS]
    for name, place in chosen.items():
        if name not in known:
            raise SaiseiError(f"There is no action {name!r} to touch.{suggestion(name, known)}")
        is_pair = isinstance(place, Sequence) and len(place) == 2
        if not (is_pair and all(isinstance(n, int | float) and 0 <= n <= 1 for n in place)):
            raise SaiseiError(
                f"A place in `touch` is two shares of the window, from 0 to 1, such as (0.9, 0.8), "
                f"unlike {place!r}."
            )
    return {name: (float(x), float(y)) for name, (x, y) in chosen.items()}


def _locator(module: str, file: Path) -> str:
    if module.startswith("saisei.games."):
        return module.split(".")[2]
    return str(file.parent if file.name == "__init__.py" else file)
