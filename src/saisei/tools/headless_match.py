"""Plays one seat of a match with no window, in real time."""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from saisei.diagnostics.costs import UPDATE
from saisei.errors import BadInputError, SaiseiError
from saisei.host.collecting import short_collections
from saisei.host.pacing import HOPELESSLY_LATE, TICK
from saisei.net import handover
from saisei.net.bots import SeatedBot
from saisei.net.match import Match
from saisei.net.peer import Ending, Peer
from saisei.net.visit import Plan, Visit
from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.world import World
from saisei.timeline.autoplay import InputKind
from saisei.tools.headless import HeadlessRun


class HeadlessMatch(HeadlessRun):
    """After `advance`, `desync` is the report of one, or ""."""

    def __init__(self, definition: Definition, plan: Plan, seed: int | None, renderer: str) -> None:
        super().__init__(definition, seed, None, renderer)
        self.desync = ""
        self._plan = plan
        self._peer: Peer | None = None

    @property
    def _match(self) -> Match:
        assert self._peer and self._peer.match
        return self._peer.match

    @property
    def world(self) -> World:
        return self._match.world

    def advance(self, ticks: int, kind: InputKind, *, draw: bool = False) -> None:
        """Play up to this tick of the match."""

        def prepare(match: Match) -> None:
            match.last_tick, match.heeds_quit = ticks, kind != InputKind.RANDOM

        bot = SeatedBot(kind, self.definition, self.seed)
        visit = Visit(self.definition, self._plan, self.seed, prepare=prepare)
        peer = self._peer = visit.peer
        if self._plan.serves:
            print(f"Hosting. The others add: --join {visit.place}", file=sys.stderr, flush=True)
        try:
            with short_collections():
                self._play(peer, bot, draw)
        except BadInputError:
            raise
        except Exception as error:
            if peer.match:
                self._leave_crash_replay(partial(handover.save_replay, peer.match), error)
            raise
        finally:
            visit.part()
        if peer.ending is Ending.FAILED or not peer.match:
            raise BadInputError(peer.cause)
        self.desync = peer.cause if peer.ending is Ending.DESYNCED else ""
        self.quit = self._match.has_quit

    def _play(self, peer: Peer, bot: SeatedBot, draw: bool) -> None:
        due, is_announced = time.perf_counter(), self._plan.serves
        while not peer.ending:
            controls, started = bot.controls(peer.playing), time.perf_counter()
            with self._profiling(UPDATE):
                peer.turn(started, controls)
            if match := peer.playing:
                self._update_times.append(time.perf_counter() - started)
                match.effects.due.clear()
                if draw:
                    self._render()
            if peer.members.own and not is_announced:
                is_announced = True
                peer.news.append(f"In the room at {self._plan.place}.")
            while peer.news:
                print(peer.news.pop(0), file=sys.stderr, flush=True)
            now = time.perf_counter()
            due = max(due, now - HOPELESSLY_LATE) + TICK * (1 + peer.slowing())
            time.sleep(max(due - now, 0))

    def _picture(self) -> DrawList:
        return stepping.draw(self.world, self._match.seat)

    def save(self, path: Path) -> None:
        handover.save(self._match, self._match.confirmed, path, self.label())

    def save_replay(self, path: Path) -> None:
        handover.save_replay(self._match, path, self.label())

    def failure(self, replay: Path | None) -> str:
        """Say what differed, and where this side's replay is. With none yet, it writes one."""
        if not self.desync:
            return ""
        if replay is None:
            replay = Path(tempfile.mkdtemp(prefix="saisei-"), "desync.replay")
            try:
                self.save_replay(replay)
            except SaiseiError as error:
                return f"{self.desync} {error}"
        return f"{self.desync}\nThis side's replay is {replay}"

    def summary(self) -> dict[str, Any]:
        tally = self._match.tally
        figures = {"rollbacks": tally.rollbacks, "stalls": tally.stalls, "player": self._match.seat}
        return super().summary() | figures | {"desync": self.desync or None}
