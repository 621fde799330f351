"""Prediction and rollback: one peer's game, as the room's log moves it along."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from saisei.net.clock import Clock
from saisei.net.effects import Effects
from saisei.net.ledger import Ledger
from saisei.net.moves import STILL, Gathering, Notices
from saisei.net.rollback import Rollback
from saisei.sim import requests
from saisei.sim.input.actions import InputFrame
from saisei.sim.requests import Request
from saisei.sim.world import World
from saisei.timeline.recording import MOST_TICKS

WINDOW = 8  # ticks that may be predicted
_MOST_UNCONFIRMED = 60
_MOST_AT_ONCE = 8  # ticks in a frame, to catch up
_SLACK = 4  # ticks by which the others' moves may be ahead of its own, before it hurries
_SPECTATORS_BUFFER = 6


@dataclass
class Tally:
    frames: int = 0
    stalls: int = 0  # frames in which it had to wait for another player
    rollbacks: int = 0
    ticks_redone: int = 0


class Tick(NamedTuple):
    """A tick that has been simulated."""

    number: int
    given: InputFrame  # without the answers to the last tick's requests
    output: list[Request]
    changed_scene: bool


class Match:
    """`post` sends one of this player's moves. A spectator has no `seat`."""

    def __init__(
        self,
        rollback: Rollback,
        ledger: Ledger,
        seat: int | None,
        post: Callable[[bytes], None],
    ) -> None:
        self.rollback, self.ledger, self.seat, self.post = rollback, ledger, seat, post
        self.gathering, self.effects, self.tally = Gathering(), Effects(), Tally()
        self.clock = Clock(len(ledger.ticks))
        self.last_tick = MOST_TICKS
        self.heeds_quit, self.has_quit = True, False
        self.answers: Notices = ()  # to the requests of the last confirmed tick
        self.own_tick: int | None = None  # of its next move, once it is seated
        self.stalled_for = 0  # frames
        self.was_redone = False  # in this frame
        self._own = STILL
        self._open: list[Tick] = []  # those not yet confirmed
        self.take_seat()

    @property
    def world(self) -> World:
        return self.rollback.world

    @property
    def confirmed(self) -> int:
        return self.rollback.confirmed

    @property
    def is_over(self) -> bool:
        return self.confirmed >= self.last_tick

    def advance(self) -> list[Tick]:
        """Run a frame, after the log's news is in the ledger. Return the ticks now confirmed."""
        before = self.world.tick
        self._move()
        self._correct()
        goal = min(self._goal(), self.last_tick)
        while self.world.tick < goal:
            self._move()
            self._step()
        if goal <= before + 2 and not self.was_redone:
            self.rollback.keep_if_due()
        if self.own_tick is not None and self.own_tick > before and before < self.last_tick:
            self.stalled_for = self.stalled_for + 1 if goal <= before else 0
            if self.ledger.horizon:  # until then, the others are still loading
                self.tally.frames += 1
                self.tally.stalls += goal <= before
            if not self.stalled_for:
                self.clock.observe(self.own_tick, self.ledger.ticks)
        return self._confirm()

    def settle(self) -> None:
        """Take back every prediction, and end there."""
        self.last_tick = self.confirmed
        if self._open or self.rollback.recording.end > self.confirmed:
            self.rollback.go_back(self.confirmed)
            self._open.clear()

    def take_seat(self) -> None:
        """Start moving, if the ledger now waits for this player."""
        if self.seat is not None and self.own_tick is None:
            self.own_tick = self.ledger.ticks[self.seat]

    def carry_on_alone(self) -> None:
        """With no relay, the others have left, and each move is final at once."""
        assert self.seat is not None and self.own_tick is not None
        self.ledger.keep_only(self.seat, self.own_tick)
        self.post = partial(self.ledger.hear, self.seat)

    def waits_for(self, seat: int | None) -> bool:
        """Say whether it is this other seat's move that holds the match up."""
        if seat is None or seat == self.seat or seat >= len(self.ledger.ticks):
            return False
        return self.ledger.ticks[seat] == self.ledger.guessing_from(self.seat)

    def report_leads(self) -> list[int]:
        """Return what the others' clocks need, which a stall would only distort."""
        if self.own_tick is None or self.stalled_for:
            return []
        self.clock.fit_delay()
        return self.clock.leads

    def hear_leads(self, seat: int | None, leads: list[int]) -> None:
        """Take another member's report."""
        if seat is None or self.seat is None or seat == self.seat:
            return
        if seat < len(self.ledger.ticks) and self.seat < len(leads):
            self.clock.hear(seat, leads[self.seat])

    def _goal(self) -> int:
        tick, ledger = self.world.tick, self.ledger
        if self.own_tick is None:
            behind = ledger.horizon - tick
            return tick + min(max(behind - _SPECTATORS_BUFFER, 1), behind, _MOST_AT_ONCE)
        known = ledger.guessing_from(self.seat)
        is_alone = known > MOST_TICKS
        behind = 0 if is_alone else known - tick - self.clock.delay - _SLACK
        limit = min(known + WINDOW, ledger.horizon + _MOST_UNCONFIRMED)
        return max(min(tick + min(max(behind, 1), _MOST_AT_ONCE), limit), tick)

    def _move(self) -> None:
        """Send this player's moves, up to the input delay."""
        while self.own_tick is not None and self.own_tick <= self.world.tick + self.clock.delay:
            assert self.seat is not None
            spelling = self.ledger.spelling
            data = spelling.write(self.gathering.take(), self._own)
            self._own = spelling.read(data, self._own)  # exactly what the others will read
            self.ledger.expect(self.seat, self.own_tick, self._own)
            self.post(data)
            self.own_tick += 1

    def _correct(self) -> None:
        """Simulate again from the first tick whose input was guessed wrongly."""
        ledger, present = self.ledger, self.world.tick
        doubtful = self._open[max(ledger.take_changes() - self.confirmed, 0) :]
        wrong = next((n.number for n in doubtful if ledger.frame(n.number) != n.given), None)
        self.was_redone = wrong is not None
        if wrong is None:
            return
        self.tally.rollbacks += 1
        self.tally.ticks_redone += present - wrong
        self.rollback.go_back(wrong)
        self.effects.take_back(wrong)
        del self._open[wrong - self.confirmed :]
        # One checkpoint will do, at the last tick that is sure.
        sure = min(ledger.guessing_from(self.seat), present)
        while self.world.tick < present:
            self._step()
            if self.world.tick == sure:
                self.rollback.keep_if_due()

    def _step(self) -> None:
        world = self.world
        number, scene = world.tick, world.scene
        frame = given = self.ledger.frame(number)
        if answers := _answers_to(self._open[-1].output) if self._open else self.answers:
            frame = frame._replace(notices=answers + frame.notices)
        output = self.rollback.step(frame)
        if output:
            self.effects.add(number, output)
        self._open.append(Tick(number, given, output, world.scene is not scene))

    def _confirm(self) -> list[Tick]:
        done, horizon = [], self.ledger.horizon
        while self._open and self.confirmed < min(horizon, self.last_tick):
            done.append(tick := self._open.pop(0))
            self.rollback.confirm()
            self.answers = _answers_to(tick.output)
            if self.heeds_quit and requests.Quit() in tick.output:
                self.has_quit = True
                self.settle()
        self.ledger.forget_before(self.confirmed)
        self.effects.forget_before(self.confirmed)
        return done


def _answers_to(output: list[Request]) -> Notices:
    """Every peer must give the same answers, so these cannot wait for what really happens."""
    answers = []
    for request in output:
        match request:
            case requests.Save(slot):
                answers.append(("saved", slot))
            case requests.KeepReplay(name):
                answers.append(("kept", name))
            case requests.Load(name) | requests.WatchReplay(name):
                answers.append(("failed", name))
            case requests.Rewind():
                answers.append(("rewound", "0"))
    return tuple(answers)
