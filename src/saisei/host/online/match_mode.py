"""A match in a window. A tick's requests wait until it is confirmed, but for sounds and rumbles."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from saisei.errors import BadInputError, SaveError
from saisei.host.loop import Keys
from saisei.host.screen_mode import ScreenMode, WaitingGame
from saisei.net import handover
from saisei.net.match import Match, Tick
from saisei.net.moves import all_devices
from saisei.screens.services import OnlineServices
from saisei.sim import requests, stepping
from saisei.sim.input.actions import IDLE, Actions, Controls, InputFrame
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.world import World
from saisei.timeline.saves import Label

_OFF = "Rewinding and loading are off in a match."
LONG_STALL = 30  # frames
_MOST_SOUNDED = 3  # ticks in a frame; any more, and it is catching up in silence


class MatchMode:
    """A mode of the host. It only gathers input: the match also runs while a screen covers it.

    The world's store is the host's, so only the host's computer keeps what the game writes.
    """

    timed = False
    is_saved = True  # so that quitting asks nothing
    is_match = True

    def __init__(self, offline: WaitingGame, match: Match, *, is_host: bool) -> None:
        self.host, self.profile, self.match = offline.host, offline.profile, match
        self.notices: list[tuple[str, str]] = []  # from this player's screens
        self.asked_to_quit = False  # the game quit, and this player was the cause
        seat = "watched" if match.seat is None else f"p{match.seat + 1}"
        self.replay_name = f"match-{datetime.now():%Y%m%d-%H%M%S}-{seat}"
        self._offline, self._is_host = offline, is_host
        self._controls = IDLE
        self._owes_answer = False  # the game asked for the screen that is open
        self._last_input, self._shown = InputFrame(), match.world.tick

    @property
    def world(self) -> World:
        return self.match.world

    @property
    def actions(self) -> Actions:
        return self._offline.actions

    @property
    def audible(self) -> list[World]:
        return [self.world]

    @property
    def online(self) -> OnlineServices:
        return self._offline.online

    def tick(self, frame: InputFrame, keys: Keys) -> None:
        before, self._controls = self._controls, all_devices(frame)
        self.flush_now_and_then()
        say = self.host.overlay.say
        if keys.pressed & {"rewind", "load", "freeze", "step"}:
            say(_OFF)
        if "save" in keys.pressed and self._save("quick", self.match.confirmed):
            say("Saved")
        if "replay" in keys.pressed and (path := self.keep_replay(self.replay_name)):
            say(f"Replay: {path}", seconds=4)
        is_heard = self.match.own_tick is not None and self.match.stalled_for <= LONG_STALL
        if "online" in keys.pressed:
            self.open_players()
        elif "pause" in _fresh(before, self._controls) and not is_heard:
            self._open("pause")  # since no tick will bring this press back

    def draw(self) -> DrawList:
        return stepping.draw(self.world, self.match.seat)

    def open_players(self) -> None:
        """Show who is there."""
        self._open("online")

    def controls(self) -> Controls:
        """Return this frame's input, and send on what this player's screens have answered."""
        if self.host.modes[-1] is not self:
            self._controls = IDLE
        elif self.notices:
            if self._owes_answer:
                answers = (each for each in self.notices if each[0] in ("closed", "chosen"))
                self.match.gathering.notices += answers
            self.notices.clear()
            self._owes_answer = False
        return self._controls

    def after_frame(self, confirmed: list[Tick]) -> None:
        """Let out the effects that are due, and do what the confirmed ticks asked for."""
        due, seat = self.match.effects.due, self.match.seat
        if self.world.tick - self._shown <= _MOST_SOUNDED:
            self.host.speaker.play(due)
            for each in due:
                if isinstance(each, requests.Rumble) and each.player in (None, seat):
                    self._offline.carry_out(replace(each, player=None))
        due.clear()
        self._shown = self.world.tick
        for tick in confirmed:
            self._obey(tick)
            self._last_input = tick.given

    def _obey(self, tick: Tick) -> None:
        if tick.changed_scene and self.host.modes[-1:] == [self]:
            self.host.hush_if_opened((), self.world)
        # The store's writes go first, as they do offline.
        for request in sorted(tick.output, key=lambda each: type(each) is not requests.WriteStore):
            match request:
                case requests.WriteStore() if self._is_host:
                    self._offline.carry_out(request)
                case requests.Save(slot) if self._is_host:
                    self._save(slot, tick.number + 1)
                case requests.KeepReplay(name):
                    self.keep_replay(name)
                case requests.Quit():
                    self.asked_to_quit = self._is_cause(tick, "confirm")
                case requests.Open(screen) if self._is_cause(tick, screen):
                    self._open_for_the_game(request)
        if self._was_pause_ignored(tick):
            self._open("pause")

    def _presses(self, tick: Tick, seat: int) -> set[str]:
        before = self._last_input.players
        return _fresh(before[seat] if before else IDLE, tick.given.players[seat])

    def _is_cause(self, tick: Tick, action: str) -> bool:
        """Every peer picks the same player: who pressed this action, or else any, or the first."""
        seats = [*range(len(tick.given.players))]
        pressing = [each for each in seats if self._presses(tick, each)]
        likeliest = [each for each in pressing if action in self._presses(tick, each)]
        present = [each for each in seats if self.match.ledger.ticks[each] is not None]
        cause: int = (likeliest or pressing or present or seats)[0]
        return cause == self.match.seat

    def _was_pause_ignored(self, tick: Tick) -> bool:
        """Most games read only the first player's pause key, but everybody needs a menu."""
        seat = self.match.seat
        if not seat or "pause" not in self._presses(tick, seat) or tick.changed_scene:
            return False
        return not tick.given.players[seat].text  # or else the key was a letter

    def _open_for_the_game(self, request: requests.Open) -> None:
        is_off = request.screen in ("load", "replays")
        if is_off:
            self.host.overlay.say(_OFF)
        if not is_off and self._open(request.screen, request.choices):
            self._owes_answer = True
        else:
            self.match.gathering.notices.append(("closed", request.screen))

    def _open(self, name: str, choices: tuple[str, ...] = ()) -> bool:
        if self.host.modes[-1:] != [self]:
            return False
        self.host.push(ScreenMode(self, name, self.host.definition.screens[name], choices))
        return True

    def carry_out(self, request: requests.Request, /) -> None:
        """Do what one of this player's screens asked for."""
        match request:
            case requests.Save(slot):
                is_done = self._save(slot, self.match.confirmed)
                self.notices.append(("saved" if is_done else "failed", slot))
            case requests.KeepReplay(name):
                self.notices.append(("kept" if self.keep_replay(name) else "failed", name))
            case requests.Load(name) | requests.WatchReplay(name):
                self.host.overlay.say(_OFF)
                self.notices.append(("failed", name))
            case requests.Rewind():
                self.notices.append(("rewound", "0"))
            case _:
                self._offline.carry_out(request)

    def delete(self, slot: str) -> None:
        self._offline.delete(slot)

    def flush_now_and_then(self) -> None:
        self._offline.flush_now_and_then()

    def store_changes(self, world: World) -> tuple[tuple[str, bytes], ...]:
        return self._offline.store_changes(world)

    def label(self) -> Label:
        """Return the date and a thumbnail of the match as it is now."""
        return Label(datetime.now().astimezone(), self.host.window.thumbnail(self.draw()))

    def save(self, path: Path, label: Label) -> None:
        """Write the last confirmed tick."""
        handover.save(self.match, self.match.confirmed, path, label)

    def save_replay(self, path: Path, label: Label) -> None:
        """Write the match so far."""
        handover.save_replay(self.match, path, label)

    def keep_replay(self, name: str) -> Path | None:
        """Write the confirmed ticks among the player's replays, and say where."""

        def keep() -> Path:
            path = self.profile.replay_path(name)
            self.save_replay(path, self.label())
            return path

        return self._attempt(keep)

    def _save(self, slot: str, tick: int) -> Path | None:
        def save() -> Path:
            self.profile.flush()
            path = self.profile.slot_path(slot)
            handover.save(self.match, tick, path, self.label())
            return path

        return self._attempt(save)

    def _attempt(self, write: Callable[[], Path]) -> Path | None:
        """A full disk must not end the match."""
        try:
            return write()
        except (BadInputError, SaveError) as error:
            self.host.warn(str(error))
            return None


def _fresh(before: Controls, now: Controls) -> set[str]:
    return {*now.held}.difference(before.held).union(now.struck)
