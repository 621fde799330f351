"""One turn of any host: events in, a tick, and a frame out if there is time."""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from saisei.errors import BadInputError
from saisei.host.overlay import Overlay
from saisei.host.pacing import Pacer
from saisei.host.platform import Devices, News, Platform, Speaker
from saisei.host.preferences import write_settings
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.picture.draw_list import DrawList, is_same
from saisei.sim.world import World
from saisei.state.files.container import write_atomically
from saisei.timeline.profile import Profile

DROWSY_TICKS = 90  # of a still picture with no input and no sound, before the host dozes
DOZING_TICKS = 6  # it then wakes this seldom, and runs the ticks that are due in one go
_LONGEST_DOZE = 1  # second; anything longer was a stall, which is not caught up with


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
        platform: Platform,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.definition = definition
        self.profile = profile
        self.platform = platform
        self.window = platform.window
        self.settings = platform.settings
        self.pacer = Pacer(clock)
        self.overlay = Overlay(self.pacer)
        self.modes: list[Mode] = []
        self.terminated = False  # asked to end by a signal, not by the window's close button
        self.dozing = False  # nothing is changing, so a driver may sleep until an event arrives
        self._keys = Keys()
        self._shown: DrawList | None = None
        self._still = 0
        if self.settings.fullscreen:
            self.window.toggle_fullscreen()

    @property
    def devices(self) -> Devices:
        return self.platform.devices

    @property
    def speaker(self) -> Speaker:
        return self.platform.speaker

    @property
    def next_due(self) -> float:
        """When to call `advance` again. While `dozing`, call it sooner if an event arrives."""
        return self.pacer.due(DOZING_TICKS - 1 if self.dozing else 0)

    def start(self, mode: Mode) -> None:
        """Make this the top mode, with its first tick due now."""
        self.modes.append(mode)
        self.pacer.restart()

    def push(self, mode: Mode) -> None:
        """Cover the top mode, unless the game has just quit."""
        if self.modes:
            self.modes.append(mode)

    def advance(self, now: float) -> bool:
        """Run the tick that is due, if one is, and draw it if there is time. It never blocks.

        Return whether a tick was due. A host that is behind has its `next_due` in the past.
        """
        if self.dozing:
            self.dozing = False
            # These ticks were due before whatever woke the host, so they must not see it.
            while self.modes and self.pacer.due(1) <= now < self.pacer.due() + _LONGEST_DOZE:
                self._tick()
                self.pacer.pass_over()
        if now < self.pacer.due():
            return False
        self._take_events()
        if self.modes:
            self._tick()
        if self.modes:
            self._draw_if_there_is_time(self.modes[-1])
        return True

    def _draw_if_there_is_time(self, mode: Mode) -> None:
        if self.pacer.should_draw():
            self._draw(mode)
        elif mode.timed:
            self.pacer.restart()
            self._draw(mode)
        self.dozing = self._still >= DROWSY_TICKS and not mode.timed

    def _take_events(self) -> None:
        if self.modes and self.modes[-1].actions != self.devices.actions:
            self.devices.bind(self.modes[-1].actions)
        news = self.platform.take_events()
        if news in (News.CLOSED, News.TERMINATED):
            self.terminated = news is News.TERMINATED
            self.quit()
        elif news is News.EVENTS:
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
        self.platform.use(definition)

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
        self.platform.close()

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
                write_atomically(path, self.window.png(self.modes[-1].draw()))
                self.overlay.say(f"Screenshot: {path}")
            except BadInputError as error:
                self.warn(str(error))
