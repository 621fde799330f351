"""Lets a bot, or random input, play one seat of a match."""

from saisei.net.match import Match
from saisei.net.moves import all_devices
from saisei.sim.definition import Definition
from saisei.sim.input.actions import IDLE, Controls
from saisei.timeline.autoplay import InputKind, input_source


class SeatedBot:
    """A bot that presses for this seat's player plays that part. Any other plays as if first."""

    def __init__(self, kind: InputKind, definition: Definition, seed: int) -> None:
        self._sources = [
            input_source(kind, definition, seed + n) for n in range(definition.players)
        ]
        self._knows_seats = False
        self._is_random = kind == InputKind.RANDOM
        self._tick, self._last = -1, IDLE

    def controls(self, match: Match | None) -> Controls:
        """Return this frame's input. It is asked once a tick, however long a stall lasts."""
        if match is None or match.seat is None or match.is_over:
            return IDLE
        if match.world.tick == self._tick:
            return Controls(self._last.held, (), self._last.axes)
        frame, seat = self._sources[match.seat](match.world), match.seat
        self._knows_seats |= 0 < seat < len(frame.players) and not self._is_random
        if self._knows_seats:
            self._last = frame.players[seat] if seat < len(frame.players) else IDLE
        else:
            self._last = all_devices(frame._replace(players=frame.players[:1]))
        self._tick = match.world.tick
        return self._last
