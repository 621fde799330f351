"""Takes a window into a room and out again, and gives its peer a turn on every tick."""

import sys
from pathlib import Path
from random import SystemRandom

from saisei.browser import IN_BROWSER
from saisei.errors import BadInputError
from saisei.host.online.match_mode import LONG_STALL, MatchMode
from saisei.host.pacing import TICK
from saisei.host.screen_mode import ScreenMode, WaitingGame
from saisei.net.addresses import LOOPBACK, USUAL_PORT, Place, is_code, parse_place
from saisei.net.bots import SeatedBot
from saisei.net.codes import new_code
from saisei.net.members import name_of
from saisei.net.packets import Listing, Stage
from saisei.net.peer import Ending, Peer
from saisei.net.visit import Plan, Visit
from saisei.screens.services import Attendee, Lobby
from saisei.sim import requests
from saisei.sim.input.actions import IDLE

_PARTING_TICKS = 180


class Online:
    """The services of the online screen, and the host's errand while there is a room."""

    can_serve = not IN_BROWSER

    def __init__(self, offline: WaitingGame) -> None:
        self.host, self._offline = offline.host, offline
        self.mode: MatchMode | None = None
        self.trouble = ""
        self.invitation = ""
        # What a command asked for.
        self.seed: int | None = None
        self.bot: SeatedBot | None = None
        self.record: Path | None = None
        self._is_commanded = False
        self._visit: Visit | None = None
        self._parting: dict[Visit, int] = {}  # ticks left in which to tell the others

    @property
    def relay(self) -> str:
        return self.host.settings.relay or self.host.definition.relay or ""

    @property
    def lobby(self) -> Lobby | None:
        if self._visit is None:
            return None
        peer, place = self._visit.peer, self._visit.place
        members = [_member(peer, each) for each in peer.members.listings]
        is_host, is_playing = peer.members.is_first, self.mode is not None
        return Lobby(place.code, str(place), members, is_host, peer.can_start, is_playing)

    def host_at_relay(self) -> None:
        try:
            self._enter(Plan(parse_place(self.relay), wants_code=True))
        except BadInputError as error:
            self.trouble = str(error)

    def host_here(self, *, for_others: bool) -> None:
        place = Place("0.0.0.0" if for_others else LOOPBACK, USUAL_PORT, new_code())
        try:
            self._enter(Plan(place, serves=True))
        except BadInputError as error:
            self.trouble = str(error)

    def join(self, address: str, *, watches: bool) -> None:
        try:
            if is_code(address) and not self.relay:
                raise BadInputError("A code alone needs a relay. Set one, or type HOST:PORT/CODE.")
            self._enter(Plan(parse_place(address, self.relay), creates=False, watches=watches))
        except BadInputError as error:
            self.trouble = str(error)

    def start(self) -> None:
        if self._visit:
            self._visit.peer.start()

    def leave(self) -> None:
        if self._visit:
            self._visit.peer.leave()

    def follow(self, plan: Plan) -> None:
        """Go online as a command asked. If that fails, so does the command."""
        self._enter(plan)
        self._is_commanded = True
        if plan.serves and self._visit:
            print(f"Hosting. The others add: --join {self._visit.place}", flush=True)

    def turn(self) -> None:
        """Run the match for a frame, whichever mode is on top."""
        now = self.host.pacer.clock()
        if self._visit and len(self.host.modes) == 1:
            self._offline.carry_out(requests.Open("online"))  # the room that a command asked for
        for visit in [*self._parting]:
            visit.peer.turn(now, IDLE)
            self._parting[visit] -= 1
            if visit.peer.is_gone or not self._parting[visit]:
                del self._parting[visit]
                visit.close()
        if self._visit:
            self._play(self._visit.peer, now)
        elif not self._parting:
            self.host.errand = None

    def take_crashed(self) -> MatchMode | None:
        """Give up the match after an error. Its world may be half way through a tick."""
        mode, self.mode = self.mode, None
        return mode

    def close(self) -> None:
        """Leave for good, and wait until the others know."""
        self.leave()
        self._keep_replay()
        for visit in filter(None, [self._visit, *self._parting]):
            visit.part()
        self._visit, self._parting = None, {}

    def _enter(self, plan: Plan) -> None:
        host = self.host
        seed = SystemRandom().getrandbits(31) if self.seed is None else self.seed
        self._visit = Visit(
            host.definition,
            plan._replace(name=plan.name or host.settings.name),
            seed,
            tuple(host.profile.visible_store().items()),
            connect=host.platform.connect,
            clock=host.pacer.clock,
        )
        host.errand, self.trouble, self._is_commanded = self, "", False

    def _play(self, peer: Peer, now: float) -> None:
        controls = self.mode.controls() if self.mode else IDLE
        confirmed = peer.turn(now, self.bot.controls(peer.playing) if self.bot else controls)
        if peer.match and not (self.mode and self.mode.match is peer.match):
            self._keep_replay()
            self._uncover_the_game()
            self.mode = MatchMode(self._offline, peer.match, is_host=peer.is_host)
            self.host.push(self.mode)
        if self.mode:
            self.mode.after_frame(confirmed)
        self.host.pacer.put_off(TICK * peer.slowing())
        self._inform(peer)
        if peer.ending:
            self._end(peer)

    def _inform(self, peer: Peer) -> None:
        overlay, match = self.host.overlay, peer.playing
        if peer.news:
            overlay.say("\n".join(peer.news[-4:]), seconds=6)
            peer.news.clear()
        if match is None:
            return
        overlay.network = [
            f"ping {peer.connection.ping} ms   input delay {match.clock.delay}",
            f"rollbacks {peer.tally.rollbacks}   stalls {peer.tally.stalls}",
        ]
        if match.stalled_for > LONG_STALL:
            late = [name_of(each) for each in peer.members.players if match.waits_for(each.seat)]
            is_own_fault = peer.connection.silence > 0.4 or not late
            overlay.say(f"Waiting for {'the relay' if is_own_fault else ', '.join(late)}...", 0.2)

    def _end(self, peer: Peer) -> None:
        assert self._visit
        mode, self.trouble = self.mode, peer.cause
        if peer.ending is Ending.FAILED and self._is_commanded and not mode:
            raise BadInputError(peer.cause)
        replay = self._keep_replay()
        self._parting[self._visit] = _PARTING_TICKS
        self._visit, self.host.overlay.network = None, []
        if peer.ending is Ending.DESYNCED:
            print(f"{peer.cause}\nThis side's replay is {replay}", file=sys.stderr, flush=True)
            self.trouble += f" This side's replay is {replay.name}." if replay else ""
        if mode is None:
            return
        if mode.match.has_quit and (mode.asked_to_quit or self._is_commanded):
            return self.host.quit()
        self.trouble = self.trouble or ("The match is over." if mode.match.has_quit else "")
        self._uncover_the_game()
        self._offline.carry_out(requests.Open("online"))

    def _uncover_the_game(self) -> None:
        """Leave only the offline game, which learns that its screen has closed."""
        if self.host.modes and isinstance(top := self.host.modes[-1], ScreenMode):
            top.close(everything=True)
        del self.host.modes[1:]

    def _keep_replay(self) -> Path | None:
        mode, self.mode = self.mode, None
        if mode is None:
            return None
        path = mode.keep_replay(mode.replay_name)
        if self.record:
            mode.save_replay(self.record, mode.label())
        return path


def _member(peer: Peer, listing: Listing) -> Attendee:
    is_in = listing.stage >= (Stage.LOADED if peer.members.has_started else Stage.READY)
    ping = peer.members.pings.get(listing.number, 0) if is_in else None
    return Attendee(name_of(listing), listing.seat, ping, listing is peer.members.own)
