"""The main loop: events in, a tick, and a frame out if there is time."""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

import pygame

from saisei.errors import BadInputError
from saisei.host.devices import Devices
from saisei.host.overlay import Overlay
from saisei.host.pacing import Pacer
from saisei.host.window import Window
from saisei.render import export
from saisei.sim.actions import InputFrame
from saisei.sim.definition import Definition
from saisei.sim.drawing import DrawList
from saisei.sim.world import World
from saisei.state.container import write_atomically
from saisei.timeline.profile import Profile


class Keys:
    """The host's own keys in this tick."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.pressed: set[str] = set()


class Mode(Protocol):
    """What the window is doing: playing, or showing a replay. Only the top mode runs."""

    @property
    def world(self) -> World: ...
    @property
    def timed(self) -> bool:
        """True if a late tick is made longer, and not caught up with."""

    def tick(self, frame: InputFrame, keys: Keys) -> None: ...
    def draw(self) -> DrawList: ...


class Host:
    """One window, and the stack of modes that use it."""

    def __init__(
        self,
        definition: Definition,
        renderer: str = "auto",
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self.definition = definition
        self.window = Window(definition, renderer)
        self.devices = Devices(definition, self.window.to_canvas)
        self.pacer = Pacer(clock, sleep)
        self.overlay = Overlay(self.pacer)
        self.modes: list[Mode] = []
        self._keys = Keys()

    def run(self, mode: Mode) -> None:
        """Run until the last mode ends or the window is closed."""
        self.modes.append(mode)
        self.pacer.restart()
        while self.modes:
            self.turn()

    def turn(self) -> None:
        """Run one tick."""
        self.pacer.wait()
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                return self.quit()
            self.devices.handle(event)
        frame, controls = self.devices.take()
        keys, held = self._keys, set(controls.held)
        keys.held, keys.pressed = held, (held - keys.held) | set(controls.struck)
        self._obey(keys)
        started = self.pacer.clock()
        self.modes[-1].tick(frame, keys)
        if not self.modes:
            return
        mode, simulated = self.modes[-1], self.pacer.clock()
        self.overlay.update_times.append(simulated - started)
        if not self.pacer.should_draw():
            if not mode.timed:
                return
            self.pacer.restart()
        self.window.present(self.overlay.over(mode.draw(), mode.world))
        self.overlay.draw_times.append(self.pacer.clock() - simulated)

    def use(self, definition: Definition) -> None:
        """Carry on in the same window with reloaded code."""
        self.definition = definition
        self.window.use(definition)
        self.devices = Devices(definition, self.window.to_canvas, self.devices.pads)

    def quit(self) -> None:
        """End every mode."""
        self.modes.clear()

    def warn(self, message: str) -> None:
        """Tell the player of a failure, in the window and on standard error."""
        print(message, file=sys.stderr)
        self.overlay.say(message, seconds=6)

    def _obey(self, keys: Keys) -> None:
        if "fullscreen" in keys.pressed:
            self.window.toggle_fullscreen()
        if "overlay" in keys.pressed:
            self.overlay.visible = not self.overlay.visible
        if "screenshot" in keys.pressed:
            folder = Profile(self.definition.name).folder / "screenshots"
            path = folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"
            try:
                write_atomically(path, export.png(self.window.capture(self.modes[-1].draw())))
                self.overlay.say(f"Screenshot: {path}")
            except BadInputError as error:
                self.warn(str(error))
