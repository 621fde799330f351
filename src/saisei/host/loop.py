"""The main loop: events in, a tick, and a frame out if there is time."""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

import pygame

from saisei.errors import BadInputError
from saisei.host.collecting import short_collections
from saisei.host.desktop.devices import Devices
from saisei.host.desktop.speaker import Speaker
from saisei.host.desktop.waiting import wait_for_event
from saisei.host.desktop.window import Window
from saisei.host.overlay import Overlay
from saisei.host.pacing import Pacer
from saisei.host.preferences import read_settings, write_settings
from saisei.render import export
from saisei.render.dirty import is_same
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.world import World
from saisei.state.files.container import write_atomically
from saisei.timeline.profile import Profile

DROWSY_TICKS = 90  # of a still picture with no input and no sound, before the host dozes
DOZING_TICKS = 6  # it then wakes this seldom, and runs the ticks that are due in one go


class Keys:
    """The host's own keys in this tick."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.pressed: set[str] = set()


class Mode(Protocol):
    """What the window is doing: playing, or showing a screen or a replay. Only the top one runs."""

    @property
    def world(self) -> World: ...
    @property
    def actions(self) -> Actions: ...
    @property
    def audible(self) -> list[World]:
        """The worlds whose music and loops should be heard."""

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
        profile: Profile,
        renderer: str = "auto",
        *,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], object] = time.sleep,
        doze: Callable[[float], object] = wait_for_event,
    ) -> None:
        self.definition = definition
        self.profile = profile
        self.window = Window(definition, renderer)
        self.settings = read_settings(profile)
        self.devices = Devices(definition, self.window.to_canvas)
        self.speaker = Speaker(definition.assets, self.settings)
        self.pacer = Pacer(clock, sleep)
        self.overlay = Overlay(self.pacer)
        self.modes: list[Mode] = []
        self.terminated = False  # asked to end by a signal, not by the window's close button
        self._doze = doze
        self._keys = Keys()
        self._shown: DrawList | None = None
        self._still = 0
        if self.settings.fullscreen:
            self.window.toggle_fullscreen()

    def run(self, mode: Mode) -> None:
        """Run until the last mode ends or the window is closed."""
        self.modes.append(mode)
        self.pacer.restart()
        try:
            with short_collections():
                while self.modes:
                    self.turn()
        except KeyboardInterrupt:
            self.terminated = True

    def push(self, mode: Mode) -> None:
        """Cover the top mode, unless the game has just quit."""
        if self.modes:
            self.modes.append(mode)

    def turn(self) -> None:
        """Run one tick, or several after a doze, and then draw if there is time."""
        if self._still >= DROWSY_TICKS and not self.modes[-1].timed:
            if (early := self.pacer.early(DOZING_TICKS - 1)) > 0:
                self._doze(early)
            # These ticks were due before whatever woke the host, so they must not see it.
            while self.modes and self.pacer.early(1) <= 0 and self.pacer.early() > -1:
                self._tick()
                self.pacer.pass_over()
        self.pacer.wait()
        self._take_events()
        if self.modes:
            self._tick()
        if not self.modes:
            return
        if not self.pacer.should_draw():
            if not self.modes[-1].timed:
                return
            self.pacer.restart()
        self._draw(self.modes[-1])

    def _next_events(self) -> list[pygame.Event]:
        return pygame.event.get()

    def _take_events(self) -> None:
        events = self._next_events()
        kinds = {event.type for event in events}
        if kinds & {pygame.QUIT, pygame.WINDOWCLOSE}:
            self.terminated = pygame.WINDOWCLOSE not in kinds
            return self.quit()
        if self.modes and self.modes[-1].actions != self.devices.actions:
            self.devices.bind(self.modes[-1].actions)
        for event in events:
            self.window.handle(event)
            self.devices.handle(event)
        if events:
            self._still, self._shown = 0, None

    def _tick(self) -> None:
        frame, controls = self.devices.take()
        keys, held = self._keys, set(controls.held)
        keys.held, keys.pressed = held, (held - keys.held) | set(controls.struck)
        self._obey(keys)
        started, sounds = self.pacer.clock(), self.speaker.effects_played
        self.modes[-1].tick(frame, keys)
        self.overlay.update_times.append(self.pacer.clock() - started)
        self.speaker.follow(self.modes[-1].audible if self.modes else ())
        active = held or sounds != self.speaker.effects_played or any(map(any, frame.players))
        self._still = 0 if active else self._still + 1

    def _draw(self, mode: Mode) -> None:
        started = self.pacer.clock()
        frame = mode.draw()
        repainted = self.window.changed_areas(frame) if self.overlay.outlining else []
        frame = self.overlay.over(frame, mode.world, repainted)
        if not is_same(self._shown, frame):
            self.window.present(frame)
            self._still, self._shown = 0, frame
        self.overlay.draw_times.append(self.pacer.clock() - started)

    def use(self, definition: Definition) -> None:
        """Carry on in the same window with reloaded code."""
        self.definition, self._shown = definition, None
        self.window.use(definition)
        self.devices = Devices(definition, self.window.to_canvas, self.devices.pads)
        self.speaker.close()
        self.speaker = Speaker(definition.assets, self.settings)

    def apply_settings(self) -> None:
        """Obey and keep the settings, after a change."""
        if self.settings.fullscreen != self.window.fullscreen:
            self.window.toggle_fullscreen()
        write_settings(self.profile, self.settings)

    def quit(self) -> None:
        """End every mode."""
        self.modes.clear()

    def close(self) -> None:
        """Fall silent, and close the window."""
        self.speaker.close()
        self.window.close()
        pygame.event.clear()

    def warn(self, message: str) -> None:
        """Tell the player of a failure, in the window and on standard error."""
        print(message, file=sys.stderr)
        self.overlay.say(message, seconds=6)

    def _obey(self, keys: Keys) -> None:
        if "fullscreen" in keys.pressed:
            self.settings.fullscreen = not self.window.fullscreen
            self.apply_settings()
        if "overlay" in keys.pressed:
            self.overlay.cycle()
        if "screenshot" in keys.pressed:
            path = self.profile.folder / "screenshots" / f"{datetime.now():%Y%m%d-%H%M%S-%f}.png"
            try:
                write_atomically(path, export.png(self.window.capture(self.modes[-1].draw())))
                self.overlay.say(f"Screenshot: {path}")
            except BadInputError as error:
                self.warn(str(error))
