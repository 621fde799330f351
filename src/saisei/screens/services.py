"""What the host shows to the ready-made screens, and the scene at the bottom of their world."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, Protocol

import msgspec

from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.game_canvas import theme_of
from saisei.sim.picture.pictures import Picture
from saisei.sim.sound.audio import VOICE
from saisei.sim.world import Scene, World
from saisei.state.scripts.program import Script, script

Volume = Annotated[float, msgspec.Meta(ge=0, le=1)]
Side = Annotated[int, msgspec.Meta(ge=1, le=1 << 15)]
HOST_PREFIX = "@"  # marks one of the host's keys among a game's actions
REWIND = f"{HOST_PREFIX}rewind"


class Settings(msgspec.Struct):
    """A player's choices for one game. No world that is recorded ever sees them."""

    version: int = 1
    music: Volume = 0.8
    effects: Volume = 0.8
    voice: Volume = 1.0
    fullscreen: bool = False
    bindings: dict[str, tuple[str, ...]] = {}  # only the actions that the player changed
    rumble: bool = True
    window: tuple[Side, Side] | None = None  # its size, if the player changed that
    name: str = ""  # in a match
    relay: str = ""  # in the place of the game's

    def volume_of(self, track: str | None) -> float:
        """Return the volume for the track of this name. Music has none."""
        return self.music if track is None else self.voice if track == VOICE else self.effects


class Card(NamedTuple):
    """A slot or a kept replay."""

    name: str
    detail: str
    picture: Picture | None = None
    readable: bool = True


class Attendee(NamedTuple):
    """Somebody in a room."""

    name: str
    seat: int | None  # None for a spectator
    ping: int | None  # milliseconds; None while they are coming in
    is_own: bool


class Lobby(NamedTuple):
    """A room, before its match or during it. It has no members until the relay answers."""

    code: str
    address: str
    members: list[Attendee]
    is_host: bool
    can_start: bool
    is_playing: bool


class OnlineServices(Protocol):
    """None of its methods raises. What goes wrong is put in `trouble`, for a screen to take."""

    trouble: str
    invitation: str  # an address to offer
    can_serve: bool

    @property
    def relay(self) -> str: ...
    @property
    def lobby(self) -> Lobby | None: ...
    def host_at_relay(self) -> None: ...
    def host_here(self, *, for_others: bool) -> None: ...
    def join(self, address: str, *, watches: bool) -> None: ...
    def start(self) -> None: ...
    def leave(self) -> None: ...


class HostServices(Protocol):
    """The host, as a screen sees it."""

    choices: tuple[str, ...]

    @property
    def settings(self) -> Settings:
        """Change them in place, and then call `apply_settings`."""

    @property
    def bindings(self) -> dict[str, tuple[str, ...]]:
        """The game's, with the player's changes."""

    @property
    def struck(self) -> str:
        """The key or button that went down in this tick, if any."""

    @property
    def is_saved(self) -> bool:
        """True if quitting would lose nothing."""

    @property
    def online(self) -> OnlineServices: ...
    @property
    def has_pad(self) -> bool: ...
    def label(self, binding: str) -> str: ...
    def delete_slot(self, name: str) -> None: ...
    def apply_settings(self) -> None: ...
    def slots(self) -> list[Card]: ...
    def replays(self) -> list[Card]: ...
    def pause_items(self) -> list[str]: ...
    def open_item(self, text: str) -> None: ...


class Backdrop(Scene):
    """Shades the game, calls one screen and keeps its result."""

    services: Any
    screen: Callable[[], Scene]
    result: Any = None
    finished: bool = False

    def enter(self, world: World) -> None:
        world.start(self.show(world))

    @script
    def show(self, world: World) -> Script:
        self.result = yield from world.call(self.screen())
        self.finished = True

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(canvas.bounds, theme_of(canvas).shade)


def services_of(world: World) -> HostServices:
    """Return the host of a screen's world."""
    bottom = world.scenes[0]
    assert isinstance(bottom, Backdrop), "A ready-made screen is shown by world.open."
    return bottom.services  # type: ignore[no-any-return]
