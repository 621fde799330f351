"""Drives a host from the page's animation frames, and does what the page's menu asks for."""

import gc
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Any

import msgspec

from saisei.browser import bytes_for, bytes_from, page
from saisei.diagnostics.tracebacks import users_traceback
from saisei.errors import BadInputError, SaiseiError, SaveError
from saisei.host.loop import Host, Mode
from saisei.host.pacing import TICK
from saisei.host.play_mode import PlayMode
from saisei.host.replay_mode import ReplayMode
from saisei.host.web.platform import Web
from saisei.host.web.touch import controls_for
from saisei.sim.definition import Definition
from saisei.sim.requests import Open
from saisei.state.files.container import MAGIC
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile
from saisei.timeline.saves import Label
from saisei.timeline.session import Session

if TYPE_CHECKING:
    from saisei.host.online.match_mode import MatchMode

_PASSING = Path("/tmp/passing")  # files on their way to or from the player
_BUSY_SECONDS = 0.011  # of each frame, at most, while there is music to make
_MENU_ACTIONS = ("move", "confirm", "cancel")


class Driver:
    """Its public methods are the page's to call. None raises: the page is told instead."""

    def __init__(self, find: Callable[[], Definition]) -> None:
        self.is_running = False
        self._announced: tuple[Any, ...] = ()
        self._replay_state = ""
        with self._stopping_on_error():
            definition = find()
            profile = Profile(definition.name)
            store = tuple(profile.visible_store().items())
            session = Session(definition, SystemRandom().getrandbits(31), store)
            self.platform = Web(definition, profile)
            self.host = Host(definition, profile, self.platform)
            self.playing = PlayMode(self.host, session)
            self.host.start(self.playing)
            gc.freeze()  # the collector would spend a frame on all that is loaded so far
            self.is_running = True

    def turn(self, events: str, is_hidden: bool = False) -> int | None:
        """Run the ticks that are due, up to one that is drawn. Return the tick, unless it ended."""
        with self._stopping_on_error():
            host, pacer = self.host, self.host.pacer
            host.is_hidden = is_hidden
            self.platform.hear(msgspec.json.decode(events))
            if not host.dozing:
                pacer.excuse_wait()  # with no GPU, a frame can take the browser a second
            started, drawn, pictures = pacer.clock(), pacer.drawn, self.platform.window.presented
            # A frame's first tick may be early, or a display of 60 Hz would show some ticks twice.
            now = started + TICK / 2
            while host.modes and host.advance(now) and pacer.drawn == drawn:
                now = pacer.clock()
            if host.modes:
                if self.platform.window.presented == pictures and not is_hidden:
                    self.platform.window.refresh()
                self.platform.speaker.work(lambda: pacer.clock() < started + _BUSY_SECONDS)
                return self._announce(host.modes[-1])
            self.playing.go_offline()
            self.pause()
            self.is_running = False
            page().ended()
        return None

    def pause(self) -> None:
        """Write all that must last, since a hidden page may never be shown again."""
        with self._stopping_on_error(), self._warning():
            playing = self.playing
            playing.stop_rewinding()
            playing.close()
            if match := self._match:
                match.keep_replay(match.replay_name)
            elif playing.world.tick:
                playing.session.save_replay(playing.profile.replay_path("last"), playing.label())

    def resume(self) -> None:
        """Carry on, without making up for the time that was missed."""
        self.host.pacer.restart()

    def download(self, kind: str) -> None:
        """Give the player the game as it is now: a "save" or a "replay"."""
        with self._stopping_on_error(), self._warning():
            self.playing.stop_rewinding()
            run, path = self._match or self.playing.session, self._passing_path(kind)
            label = (self._match or self.playing).label()
            (run.save if kind == "save" else run.save_replay)(path, label)
            page().download(path.name, bytes_for(path.read_bytes()))

    def open(self, name: str, contents: Any) -> None:
        """Load a player's save, or show their replay, whatever the file is called."""
        with self._stopping_on_error(), self._warning():
            if self.host.errand:
                raise BadInputError("Leave the match first.")
            data, path = bytes(bytes_from(contents)), _emptied_folder() / Path(name).name[-60:]
            path.write_bytes(data)
            self.playing.stop_rewinding()
            if data.startswith(MAGIC + b"PLAY"):
                viewer = ReplayMode(self.host, Playback(path, self.host.definition))
                self.host.modes[1:] = [viewer]
            else:
                self.playing.session.load(path)
                self.playing.notices[:] = [("loaded", "")]
                del self.host.modes[1:]
                self.host.overlay.say("Loaded")
            self.resume()

    def go_online(self, invitation: str) -> None:
        """Open the online screen, and offer to join this address, if there is one."""
        with self._stopping_on_error():
            if not self.can_go_online or self.host.modes[-1] not in (self.playing, self._match):
                return
            if self._match:
                return self._match.open_players()
            self.playing.stop_rewinding()
            self.playing.online.invitation = "".join(filter(str.isprintable, invitation[:100]))
            self.playing.carry_out(Open("online"))

    @property
    def can_go_online(self) -> bool:
        return self.host.definition.is_for_matches

    @property
    def _match(self) -> "MatchMode | None":
        return self.playing.online.mode if self.host.errand else None

    def _announce(self, mode: Mode) -> int:
        """Tell the page what has changed that it shows or obeys, and return the tick."""
        devices, definition = self.platform.devices, self.host.definition
        if self._announced != (type(mode), devices.actions):
            self._announced = type(mode), devices.actions
            keys, places = dict(devices.host_keys), definition.touch
            if self._match or not definition.history_bytes:
                keys.pop("rewind", None)
            if mode in (self.playing, self._match) or places == {}:
                controls = controls_for(devices.actions, keys, places)
            else:
                controls = controls_for(devices.actions, {}, None, _MENU_ACTIONS)
            page().bind(msgspec.json.encode([devices.bound_sources(), controls]).decode())
        state = _state_of(mode.playback) if isinstance(mode, ReplayMode) else ""
        if state != self._replay_state:
            self._replay_state = state
            page().showReplayState(state)
        return mode.world.tick if state else (self._match or self.playing).world.tick

    def _passing_path(self, suffix: str) -> Path:
        name = self.playing.profile.game
        return _emptied_folder() / f"{name}-{datetime.now():%Y%m%d-%H%M%S}.{suffix}"

    @contextmanager
    def _warning(self) -> Iterator[None]:
        try:
            yield
        except (BadInputError, SaveError) as error:
            page().say(str(error).replace(f"{_PASSING}/", ""))

    @contextmanager
    def _stopping_on_error(self) -> Iterator[None]:
        try:
            yield
        except BadInputError as error:
            self._stop()
            page().fail(str(error))
        except (Exception, SystemExit) as error:
            replay = self._crash_replay()
            self._stop()
            print(lines := users_traceback(error), file=sys.stderr)
            page().crash(lines, *replay)

    def _stop(self) -> None:
        if self.is_running:
            self.is_running = False
            self.playing.go_offline()
            self.playing.close()
            self.host.close()

    def _crash_replay(self) -> tuple[Any, ...]:
        # What goes wrong in a screen is in no recording.
        if self.is_running and (self._match or self.host.modes == [self.playing]):
            run = self.playing.online.take_crashed() if self._match else None
            with suppress(SaiseiError):  # the crash itself matters more
                path, now = self._passing_path("crash.replay"), datetime.now().astimezone()
                (run or self.playing.session).save_replay(path, Label(now, crashed=True))
                return path.name, bytes_for(path.read_bytes())
        return ()


def _emptied_folder() -> Path:
    shutil.rmtree(_PASSING, ignore_errors=True)
    _PASSING.mkdir()
    return _PASSING


def _state_of(playback: Playback) -> str:
    if playback.divergence:
        return "differs"
    if not playback.finished:
        return "playing"
    return "verified" if playback.verified else "ended"
