"""A game as the lower layers know it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from saisei.assets.library import Library
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.scene import Scene
from saisei.sim.widgets.theme import Theme
from saisei.state.snapshots.catalog import Catalog

TICKS_A_SECOND = 60
# Raise this when the same input would give another state, the engine's own fields included.
SIMULATION_VERSION = 1


@dataclass(frozen=True, eq=False)
class Definition:
    """All that `Game(...)` was given, checked and completed."""

    first_scene: Callable[[], Scene]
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
    theme: Theme
    screens: Mapping[str, Callable[[], Scene]]
    words: Callable[[Any], Mapping[str, str]]  # the screens' own, in the player's language
    plugins: tuple[str, ...]
    factories: Mapping[str, Mapping[str, Callable[..., Any]]]  # by kind and name
    locator: str  # the name or path by which a command finds it
    assets: Library
    catalog: Catalog
