"""The window, devices and speaker of a desktop, and the loop that drives a host on one."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from saisei.errors import BadInputError
from saisei.host.collecting import short_collections
from saisei.host.desktop.devices import DesktopDevices
from saisei.host.desktop.sdl import wait_for_event
from saisei.host.desktop.speaker import Speaker
from saisei.host.desktop.window import Window
from saisei.host.loop import Host, Mode
from saisei.host.platform import News
from saisei.host.preferences import read_settings, write_settings
from saisei.sim.definition import Definition
from saisei.timeline.profile import Profile

if TYPE_CHECKING:
    from saisei.net.addresses import Place
    from saisei.net.connection import Link

Wait = Callable[[float], object]


class Desktop:
    """The `Platform` that SDL gives."""

    def __init__(self, definition: Definition, profile: Profile, renderer: str = "auto") -> None:
        self._profile = profile
        self.settings = read_settings(profile)
        self.window = Window(definition, renderer, self.settings.window)
        self.devices = DesktopDevices(definition, self.window)
        self.speaker = Speaker(definition.assets, self.settings)

    def take_events(self) -> News:
        events = self._next_events()
        kinds = {event.type for event in events}
        if kinds & {pygame.QUIT, pygame.WINDOWCLOSE}:
            return News.CLOSED if pygame.WINDOWCLOSE in kinds else News.TERMINATED
        for event in events:
            self.window.handle(event)
            self.devices.handle(event)
        return News.EVENTS if events else News.NOTHING

    def connect(self, place: "Place") -> "Link":
        from saisei.net.links import UdpLink

        return UdpLink(place)

    def use(self, definition: Definition) -> None:
        self.window.use(definition)
        self.devices = DesktopDevices(definition, self.window, self.devices.pads)
        self.speaker.close()
        self.speaker = Speaker(definition.assets, self.settings)

    def close(self) -> None:
        self.speaker.close()
        if self.window.chosen_size != self.settings.window:
            self.settings.window = self.window.chosen_size
            write_settings(self._profile, self.settings)
            with suppress(BadInputError):  # the size is not worth a message
                self._profile.flush()
        self.window.close()
        pygame.event.clear()

    def _next_events(self) -> list[pygame.Event]:
        return pygame.event.get()


def open_host(definition: Definition, profile: Profile, renderer: str = "auto") -> Host:
    """Open a window on a game."""
    return Host(definition, profile, Desktop(definition, profile, renderer))


def turn(host: Host, sleep: Wait = time.sleep, doze: Wait = wait_for_event) -> None:
    """Wait until the host has a tick to run, and run it."""
    clock = host.pacer.clock
    if host.dozing and (seconds := host.next_due - clock()) > 0:
        doze(seconds)
    while host.modes and not host.advance(clock()):
        sleep(max(host.next_due - clock(), 0))


def run(host: Host, mode: Mode) -> None:
    """Run until the last mode ends or the window is closed."""
    host.start(mode)
    try:
        with short_collections():
            while host.modes:
                turn(host)
    except KeyboardInterrupt:
        host.terminated = True
