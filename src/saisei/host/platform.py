"""What a host needs of the system that it runs on. The desktop's is in desktop/."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Protocol

from saisei.host.devices import Devices
from saisei.screens.services import Settings
from saisei.sim.definition import Definition
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.requests import Request
from saisei.sim.world import World

if TYPE_CHECKING:
    from saisei.net.addresses import Place
    from saisei.net.connection import Link


class News(Enum):
    """What has happened outside since the host last asked."""

    NOTHING = auto()
    EVENTS = auto()
    CLOSED = auto()  # by the player
    TERMINATED = auto()  # by a signal


class Window(Protocol):
    """Shows frames."""

    fullscreen: bool
    refresh_rate: float  # in hertz if `present` returns just after a refresh, and otherwise 0

    def present(self, frame: DrawList) -> bool: ...
    def changed_areas(self, frame: DrawList) -> Sequence[Any]: ...
    def png(self, frame: DrawList) -> bytes: ...
    def thumbnail(self, frame: DrawList) -> bytes: ...
    def toggle_fullscreen(self) -> None: ...


class Speaker(Protocol):
    """Plays effects, and keeps music in step with some worlds."""

    effects_played: int

    def play(self, requests: Iterable[Request]) -> None: ...
    def follow(self, worlds: Iterable[World]) -> None: ...


class Platform(Protocol):
    """None of its methods may block."""

    @property
    def window(self) -> Window: ...
    @property
    def devices(self) -> Devices: ...
    @property
    def speaker(self) -> Speaker: ...
    @property
    def settings(self) -> Settings: ...

    def take_events(self) -> News:
        """Hand the system's events to the window and the devices."""

    def connect(self, place: "Place") -> "Link":
        """Open a way to a relay."""

    def use(self, definition: Definition) -> None:
        """Carry on with reloaded code and files."""

    def close(self) -> None:
        """Fall silent, and close the window."""
