"""A game as the lower layers know it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from saisei.assets.library import Library
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.widgets.theme import Theme
from saisei.state.snapshots.catalog import Catalog

TICKS_A_SECOND = 60
# Raising this would void every released replay, so the same input must keep giving the same state.
SIMULATION_VERSION = 1


@dataclass(frozen=True, eq=False)
class Definition:
    """All that `Game(...)` was given, checked and completed. `Any` is a scene or a world."""

    first_scene: Callable[[], Any]
    name: str
    title: str
    version: str
    size: tuple[int, int]
    actions: Actions
    players: int
    pixel_art: bool
    font: str | None
    bot: Callable[[Any], InputFrame | None] | None
    timer: bool
    deterministic: bool
    tool: bool
    history_bytes: int
    autosave_ticks: int
    host_keys: Mapping[str, tuple[str, ...]]
    touch: Mapping[str, tuple[float, float]] | None  # None for the usual controls
    theme: Theme
    screens: Mapping[str, Callable[[], Any]]
    words: Callable[[Any], Mapping[str, str]]  # the screens' own, in the player's language
    plugins: tuple[str, ...]
    factories: Mapping[str, Mapping[str, Callable[..., Any]]]  # by kind and name
    locator: str  # the name or path by which a command finds it
    assets: Library
    catalog: Catalog
    late_players: int = 0  # the last of `players`, who enter the state with their first input
    relay: str | None = None  # where its players meet
    icon: str | None = None  # an image in its folder
    translations: Mapping[str, str] = field(default_factory=dict)  # in a ready-made screen's world
    saves_on_closing: Callable[[Any], bool] | None = None  # asked of the world
    # By version, the game as it was, on which that version's replays still play.
    earlier: Mapping[str, Callable[[], "Definition"]] = field(default_factory=dict)
    is_first_format: bool = False  # it plays a replay of format 1, and so reads files as then

    @property
    def is_for_matches(self) -> bool:
        """Whether it can be played online."""
        return self.players > 1 and self.deterministic and not self.tool

    def translated(self, text: str) -> str:
        """Return one of the screens' texts in the player's language."""
        return self.translations.get(text, text)


class Defined(Protocol):
    """A `Game`, a `Session`, a `World` or a scene's canvas."""

    @property
    def _definition(self) -> Definition: ...


def definition_of(holder: Defined) -> Definition:
    """Return the game that something belongs to. A function, so that no class gains a name."""
    return holder._definition


def redefine(holder: Defined, definition: Definition) -> None:
    """Give something a changed copy of its game's definition."""
    holder._definition = definition  # type: ignore[misc]
