"""One turn of any host: events in, a tick, and a frame out if there is time."""

import sys
import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from saisei.browser import as_known
from saisei.errors import BadInputError
from saisei.host.devices import Devices
from saisei.host.overlay import Overlay, with_unfinished_text
from saisei.host.pacing import HOPELESSLY_LATE, Pacer
from saisei.host.platform import News, Platform, Speaker
from saisei.host.preferences import with_bindings, write_settings
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.input.players import text_place
from saisei.sim.input.prompts import Prompts, prompting
from saisei.sim.numbers.geometry import Rect
from saisei.sim.picture.draw_list import DrawList, is_same
from saisei.sim.world import Scene, World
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


class Errand(Protocol):
    """What has a turn on every tick, whichever mode is on top: a match."""

    def turn(self) -> None: ...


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
        self.errand: Errand | None = None
        self.terminated = False  # asked to end by a signal, not by the window's close button
        self.dozing = False  # nothing is changing, so a driver may sleep until an event arrives
        self.is_hidden = False  # a match goes on where nobody sees it, with no drawing
        self._keys = Keys()
        self._shown: DrawList | None = None
        self._still = 0
        self._bound: Mode | None = None  # the mode that the devices' bindings were made for
        self._last_tick = clock()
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
        devices, actions = self.devices, with_bindings(self.definition, self.settings)
        naming = devices.label, devices.prefers_pad, devices.captions
        with prompting(Prompts(actions, devices.host_keys, *naming)):
            return self._advance(now)

    def hush_if_opened(self, before: tuple[Scene, ...], world: World) -> None:
        """If a tick opened a scene, have the keys that are down count only after their release."""
        if not any(world.scene is each for each in before):
            self._bound = None

    def _advance(self, now: float) -> bool:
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
        self.dozing = self._still >= DROWSY_TICKS and not (mode.timed or self.errand)

    def _take_events(self) -> None:
        for mode in self.modes[-1:]:
            if mode is not self._bound or mode.actions != self.devices.actions:
                self.devices.bind(mode.actions)
                self._bound = mode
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
        if started - self._last_tick > HOPELESSLY_LATE:
            self.speaker.follow(())  # music ran on through the stall, so find its place again
        self._last_tick = started
        with self.overlay.profiling("update"):
            self.modes[-1].tick(frame, keys)
            if self.errand and self.modes:
                self.errand.turn()
        self.overlay.note(self.overlay.update_times, started)
        self.speaker.follow(self.modes[-1].audible if self.modes else ())
        self.devices.read_text(self._text_place())
        active = held or sounds != self.speaker.effects_played or any(map(any, frame.players))
        self._still = 0 if active else self._still + 1

    def _text_place(self) -> Rect | None:
        if not self.modes:
            return None
        world = self.modes[-1].world
        return text_place(world.input, world.bounds)

    def _draw(self, mode: Mode) -> None:
        if self.is_hidden:
            return
        started = self.pacer.clock()
        with self.overlay.profiling("draw"):
            frame = mode.draw()
        repainted = self.window.changed_areas(frame) if self.overlay.outlining else []
        frame = self.overlay.over(frame, mode.world, repainted)
        if self.devices.composing and (place := self._text_place()):
            frame = with_unfinished_text(frame, self.devices.composing, place)
        if not is_same(self._shown, frame):
            if self.window.present(frame):
                self.pacer.follow_screen(self.pacer.clock(), self.window.refresh_rate)
            self._still, self._shown = 0, frame
        self.overlay.note(self.overlay.draw_times, started)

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
                self.overlay.say(f"Screenshot: {as_known(path)}")
            except BadInputError as error:
                self.warn(str(error))
