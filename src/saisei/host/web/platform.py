"""The window, devices and speaker of a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from saisei.host.platform import News
from saisei.host.preferences import read_settings
from saisei.host.web.devices import WebDevices
from saisei.host.web.speaker import Speaker
from saisei.host.web.window import Window
from saisei.sim.definition import Definition
from saisei.timeline.profile import Profile

if TYPE_CHECKING:
    from saisei.net.addresses import Place
    from saisei.net.connection import Link


class Web:
    """The `Platform` that a browser gives."""

    def __init__(self, definition: Definition, profile: Profile) -> None:
        self.window = Window(definition)
        self.settings = read_settings(profile)
        self.settings.fullscreen = False  # a page may ask for that only after a gesture
        self.devices = WebDevices(definition)
        self.speaker = Speaker(definition.assets, self.settings)
        self._waiting: list[Sequence[Any]] = []

    def hear(self, events: Sequence[Sequence[Any]]) -> None:
        """Take the page's events. Those of devices wait for the next tick's bindings."""
        for event in events:
            match event:
                case ["resized", width, height]:
                    self.window.resize((width, height))
                case ["restored"]:
                    self.window.restore()
                case ["fullscreen", is_full]:
                    self.window.fullscreen = self.settings.fullscreen = is_full
                case _:
                    self._waiting.append(event)

    def take_events(self) -> News:
        events, self._waiting = self._waiting, []
        for event in events:
            self.devices.handle(event)
        return News.EVENTS if events else News.NOTHING

    def connect(self, place: "Place") -> "Link":
        from saisei.host.web.link import WebSocketLink

        return WebSocketLink(place)

    def use(self, definition: Definition) -> None:
        raise NotImplementedError("A page takes new code by being reloaded.")

    def close(self) -> None:
        self.speaker.follow(())
