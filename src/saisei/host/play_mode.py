"""Live play: the one place where a tick's requests are carried out."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property, singledispatchmethod
from pathlib import Path
from typing import TYPE_CHECKING

from saisei.browser import as_known
from saisei.errors import BadInputError, SaveError
from saisei.host.loop import Host, Keys
from saisei.host.overlay import ACCENT, PANEL
from saisei.host.pacing import HOPELESSLY_LATE, TICK
from saisei.host.preferences import with_bindings
from saisei.host.replay_mode import ReplayMode
from saisei.host.screen_mode import ScreenMode
from saisei.sim import requests, stepping
from saisei.sim.input.actions import Actions, InputFrame
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.recorder import draw_list_of
from saisei.sim.world import World
from saisei.timeline.autoplay import Source
from saisei.timeline.playback import Playback
from saisei.timeline.rewinder import Rewinder
from saisei.timeline.saves import Label
from saisei.timeline.session import Session, timeline_of

if TYPE_CHECKING:
    from saisei.host.online.service import Online

QUICK_SLOT, AUTO_SLOT = "quick", "auto"
_FLUSH_SECONDS = 1
_SPARE_SECONDS = 0.002  # in which a light game can do all that a frame of rewinding needs


class PlayMode:
    """A mode of the host. `autoplay` takes the player's place."""

    is_match = False

    def __init__(self, host: Host, session: Session, autoplay: Source | None = None) -> None:
        self.host = host
        self.session = session
        self.timeline = timeline_of(session)
        self.profile = host.profile
        self.autoplay = autoplay
        self.frozen = False
        self.is_saved = True  # nothing has been played since the last save or load
        self._rewinder: Rewinder | None = None
        self.notices: list[tuple[str, str]] = []
        self._since_autosave = 0
        self._reported_trouble = False
        self._last_tick = self._last_flush = host.pacer.clock()
        self._world_seen: World | None = None
        self._store_is_newer = False
        if self.profile.warning:
            host.warn(self.profile.warning)

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def actions(self) -> Actions:
        return with_bindings(self.host.definition, self.host.settings)

    @property
    def audible(self) -> list[World]:
        return [] if self.frozen or self._rewinder else [self.world]

    @property
    def timed(self) -> bool:
        return self.host.definition.timer

    @cached_property
    def online(self) -> "Online":
        """The way into a match, during which this game waits."""
        from saisei.host.online.service import Online

        return Online(self)

    def go_offline(self) -> None:
        """Leave any match, and keep its replay."""
        if self.host.errand:
            self.online.close()

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        if self.host.errand and self.online.lobby:
            return  # a command has asked for a room, whose screen is about to open
        now = self.host.pacer.clock()
        elapsed, self._last_tick = min(now - self._last_tick, HOPELESSLY_LATE), now
        if any(news in ("closed", "watched") for news, _ in self.notices):
            elapsed = TICK  # the game was waiting, not running late
        self.flush_now_and_then()
        if self._rewinding(keys):
            return
        self._obey(keys)
        if "online" in keys.pressed and self.host.definition.is_for_matches:
            return self.carry_out(requests.Open("online"))
        if self.frozen and "step" not in keys.pressed:
            return
        frame = self.autoplay(self.world) if self.autoplay else frame
        if self.timed:
            frame = frame._replace(microseconds=max(1, round(elapsed * 1e6)))
        if self.notices or self._world_seen is not self.world or self._store_is_newer:
            changes, self._world_seen = self.store_changes(self.world), self.world
            self._store_is_newer = False
            frame = frame._replace(notices=tuple(self.notices), store=changes)
            self.notices.clear()
        scenes = self.world.scenes
        output = self.session.step(frame)
        self.host.hush_if_opened(scenes, self.world)
        self.is_saved = False
        self.host.speaker.play(output)
        # The store's writes go first, so that a save has those that the tick made after it.
        for request in sorted(output, key=lambda each: type(each) is not requests.WriteStore):
            self.carry_out(request)
        self._after_tick()

    def flush_now_and_then(self) -> None:
        """Once a second, write the store's changes, and read those of any other running copy."""
        if self.host.pacer.clock() - self._last_flush > _FLUSH_SECONDS:
            self._last_flush = self.host.pacer.clock()
            self._store_is_newer |= self.profile.refresh()
            self._attempt(self.profile.flush)

    def draw(self) -> DrawList:
        if not self._rewinder:
            return stepping.draw(self.world)
        canvas = Canvas(self.host.definition.size)
        canvas.rect((10, 10, 46, 28), PANEL, corner=6)
        for x in (20, 32):
            canvas.polygon([(x, 24), (x + 12, 16), (x + 12, 32)], ACCENT)
        return self._rewinder.picture.beneath(draw_list_of(canvas))

    def label(self) -> Label:
        """Return the date and a thumbnail of the game as it is now."""
        thumbnail = self.host.window.thumbnail(stepping.draw(self.world))
        return Label(datetime.now().astimezone(), thumbnail)

    def save(self, slot: str) -> bool:
        """Save to a slot, and tell the game how that went."""

        def save() -> None:
            self.profile.flush()  # a player who is told "saved" may switch off at once
            self.session.save(self.profile.slot_path(slot), self.label())
            self.is_saved = True

        return self._answer(self._attempt(save), "saved", slot)

    def load(self, slot: str) -> bool:
        """Load a slot, and tell the game how that went. After a failure, the game goes on."""

        def load() -> None:
            self.session.load(_existing(self.profile.slot_path(slot), f"save named {slot!r}"))
            self.notices.clear()

        return self._answer(self._attempt(load), "loaded", slot)

    def delete(self, slot: str) -> None:
        """Delete a slot's save."""
        self._attempt(lambda: self.profile.delete_slot(slot))
        self._store_is_newer = True

    def keep_replay(self, name: str) -> bool:
        """Keep the run so far, and tell the game how that went."""

        def keep() -> None:
            self.session.save_replay(self.profile.replay_path(name), self.label())

        return self._answer(self._attempt(keep), "kept", name)

    def close(self) -> None:
        """Write what is still unwritten."""
        saves = self.host.definition.saves_on_closing
        is_whole = self.world.tick == self.timeline.recording.end  # which a crash leaves it not
        if saves and is_whole and saves(self.world):
            self.save(AUTO_SLOT)
        self._attempt(self.profile.flush)

    def carry_out(self, request: requests.Request) -> None:
        """Do what a tick asked for."""
        self._carry_out(request)

    @singledispatchmethod
    def _carry_out(self, request: requests.Request) -> None:
        raise NotImplementedError(request)

    @_carry_out.register
    def _play_sound(self, request: requests.PlaySound) -> None:
        """The speaker takes a tick's effects all at once."""

    @_carry_out.register
    def _open(self, request: requests.Open) -> None:
        screen = self.host.definition.screens[request.screen]
        self.host.push(ScreenMode(self, request.screen, screen, request.choices))

    @_carry_out.register
    def _rumble(self, request: requests.Rumble) -> None:
        if self.host.settings.rumble:
            self.host.devices.rumble(request)

    @_carry_out.register
    def _quit(self, request: requests.Quit) -> None:
        self.host.quit()

    @_carry_out.register
    def _save(self, request: requests.Save) -> None:
        self.save(request.slot)

    @_carry_out.register
    def _load(self, request: requests.Load) -> None:
        self.load(request.slot)

    @_carry_out.register
    def _rewind(self, request: requests.Rewind) -> None:
        self._answer(True, "rewound", str(self.session.rewind(request.ticks)))

    @_carry_out.register
    def _write_store(self, request: requests.WriteStore) -> None:
        self.profile.put(request.key, request.value)

    @_carry_out.register
    def _keep_replay(self, request: requests.KeepReplay) -> None:
        self.keep_replay(request.name)

    @_carry_out.register
    def _watch_replay(self, request: requests.WatchReplay) -> None:
        def watch() -> None:
            path = _existing(self.profile.replay_path(request.name), f"replay {request.name!r}")
            self.host.push(ReplayMode(self.host, Playback(path, self.host.definition)))

        self._answer(self._attempt(watch), "watched", request.name)

    def stop_rewinding(self) -> None:
        """Bring the world to the tick that is showing, if the player is rewinding."""
        if self._rewinder:
            self._answer(True, "rewound", str(self._rewinder.finish()))
            self._rewinder = None

    def _rewinding(self, keys: Keys) -> bool:
        is_held, clock = "rewind" in keys.held, self.host.pacer.clock
        deadline = clock() + _SPARE_SECONDS
        if not self._rewinder:
            if not (is_held and self.world.allow_rewind and self.host.definition.history_bytes):
                return False
            self._rewinder = Rewinder(self.timeline)
        if is_held and not self._rewinder.is_settling:
            self._rewinder.back(lambda: clock() < deadline)
        elif self._rewinder.settle(lambda: clock() < deadline):
            self.stop_rewinding()
            return False
        return True

    def _obey(self, keys: Keys) -> None:
        say = self.host.overlay.say
        if "save" in keys.pressed and self.save(QUICK_SLOT):
            say("Saved")
        if "load" in keys.pressed and self.load(QUICK_SLOT):
            say("Loaded")
        if "replay" in keys.pressed:
            name = f"{datetime.now():%Y%m%d-%H%M%S}"
            if self.keep_replay(name):
                say(f"Replay: {as_known(self.profile.replay_path(name))}", seconds=4)
        if "freeze" in keys.pressed or ("step" in keys.pressed and not self.frozen):
            self.frozen = not self.frozen
            say("Frozen" if self.frozen else "Running")

    def _after_tick(self) -> None:
        self._since_autosave += 1
        if self._since_autosave == self.host.definition.autosave_ticks:
            self._since_autosave = 0
            self.save(AUTO_SLOT)
        if (trouble := self.timeline.history.trouble) and not self._reported_trouble:
            self._reported_trouble = True
            self.host.warn(f"Saving and rewinding will not work here. {trouble}")

    def store_changes(self, world: World) -> tuple[tuple[str, bytes], ...]:
        """A load or a rewind brings back an old copy of the store. Say what differs from it."""
        real, seen = self.profile.visible_store(), world.store._entries
        keys = sorted(key for key in real.keys() | seen.keys() if real.get(key) != seen.get(key))
        return tuple((key, real.get(key, b"")) for key in keys)

    def _answer(self, succeeded: bool, what: str, detail: str) -> bool:
        self.notices.append((what if succeeded else "failed", detail))
        return succeeded

    def _attempt(self, action: Callable[[], object]) -> bool:
        """A bad file or a full disk must not end the game."""
        try:
            action()
        except (BadInputError, SaveError) as error:
            self.host.warn(str(error))
            return False
        return True


def _existing(path: Path, what: str) -> Path:
    if not path.exists():
        raise BadInputError(f"There is no {what} yet.")
    return path
