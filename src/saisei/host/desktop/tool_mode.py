"""Runs a `Game(tool=True)`, such as an editor. It keeps no recording and takes no snapshot."""

import signal
from collections import deque
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property

import pygame

from saisei.errors import SaiseiError
from saisei.host.desktop.platform import Desktop, run
from saisei.host.loop import Host, Keys
from saisei.sim import requests, stepping
from saisei.sim.definition import Definition, redefine
from saisei.sim.input.actions import InputFrame
from saisei.sim.picture.draw_list import DrawList
from saisei.timeline.profile import Profile

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.KEYUP, pygame.MOUSEBUTTONUP)
_CLOSING = (pygame.WINDOWCLOSE, pygame.QUIT)  # Cmd+Q sends the second alone


class ToolDesktop(Desktop):
    """Gives each press and release a tick of its own.

    However slow a frame is, a shortcut then keeps its modifiers, and a drag its two ends.
    """

    closing = False

    @cached_property
    def _waiting(self) -> deque[pygame.Event]:
        return deque()

    def _next_events(self) -> list[pygame.Event]:
        events = pygame.event.get()
        self.closing |= any(event.type in _CLOSING for event in events)
        self._waiting.extend(event for event in events if event.type not in _CLOSING)
        taken: list[pygame.Event] = []
        while self._waiting and not (taken and taken[-1].type in _PRESSES):
            taken.append(self._waiting.popleft())
        if self._waiting and self._waiting[0].type == pygame.TEXTINPUT:
            taken.append(self._waiting.popleft())  # a key's character belongs to its tick
        return taken


class ToolMode:
    """A mode of the host."""

    timed = False

    def __init__(self, host: Host, desktop: ToolDesktop, seed: int = 0) -> None:
        self.desktop = desktop
        self.host = host
        self.actions = host.definition.actions
        store = tuple(host.profile.visible_store().items())
        self.world = stepping.new_world(self._fitted(), seed, store)
        self.audible = [self.world]

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        redefine(self.world, self._fitted())
        if self.desktop.closing:
            frame, self.desktop.closing = frame._replace(notices=(("closing", ""),)), False
        output = stepping.step(self.world, frame)
        self.host.speaker.play(output)
        for request in output:
            if isinstance(request, requests.Quit):
                self.host.quit()
            elif isinstance(request, requests.WriteStore):
                self.host.profile.put(request.key, request.value)
                self.host.profile.flush()
            elif not isinstance(request, requests.PlaySound | requests.Rumble):
                raise SaiseiError("A tool has no slots, replays, rewind or ready-made screens.")

    def draw(self) -> DrawList:
        return stepping.draw(self.world)

    def _fitted(self) -> Definition:
        width, height = self.host.definition.size
        size = self.desktop.window.follow((width * 2 // 3, height * 2 // 3))
        return replace(self.host.definition, size=size)


def run_tool(definition: Definition, profile: Profile, seed: int, renderer: str) -> bool:
    """Run until the tool quits. Return False if it was a signal or Ctrl+C that ended it."""
    desktop = ToolDesktop(definition, profile, renderer)
    with closing(Host(definition, profile, desktop)) as host, ExitStack() as cleanup:
        # SDL would make a signal look like Cmd+Q, which the tool may refuse.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        cleanup.callback(signal.signal, signal.SIGTERM, usual or signal.SIG_DFL)
        run(host, ToolMode(host, desktop, seed))
        return not host.terminated
