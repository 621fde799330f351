"""A move is one player's part of a tick. It travels as its difference from the one before."""

import struct
from typing import Annotated, NamedTuple

import msgspec

from saisei.net.packets import LARGEST_MOVE
from saisei.sim.input.actions import AXIS_STEPS, IDLE, Actions, Controls, InputFrame

_HELD, _STRUCK, _AXES, _POINTER, _WHEEL, _WORDS = (1 << bit for bit in range(6))
_POINT = struct.Struct("<hh")
_MOST_TYPED, _MOST_WAITING = 16, 1000  # characters in one move, and in the queue for them
_ANSWERS = ("closed", "chosen")  # the notices that a player's own screens give

Notices = tuple[tuple[str, str], ...]
_WORDS_READER = msgspec.msgpack.Decoder(
    tuple[Annotated[str, msgspec.Meta(max_length=_MOST_TYPED)], Notices]
)


class Move(NamedTuple):
    controls: Controls = IDLE
    notices: Notices = ()

    def continued(self) -> "Move":
        """Return the next move of a player who changes nothing. It is also what is predicted."""
        return Move(Controls(self.controls.held, (), self.controls.axes))


STILL = Move()


class Spelling:
    """Writes and reads the moves of one game."""

    def __init__(self, actions: Actions) -> None:
        self._buttons, self._directions = sorted(actions.buttons), sorted(actions.directions)
        self._bits = {name: 1 << place for place, name in enumerate(self._buttons)}
        self._width = (len(self._buttons) + 7) // 8

    def write(self, move: Move, before: Move) -> bytes:
        controls, parts = move.controls, {}
        if controls.held != before.controls.held:
            parts[_HELD] = self._mask(controls.held)
        if controls.struck:
            parts[_STRUCK] = self._mask(controls.struck)
        if controls.axes != before.controls.axes:
            leans = {name: lean for name, *lean in controls.axes}
            steps = [each for name in self._directions for each in leans.get(name, (0, 0))]
            parts[_AXES] = bytes(_within(each, AXIS_STEPS) + AXIS_STEPS for each in steps)
        if controls.pointer is not None:
            parts[_POINTER] = _POINT.pack(*(_within(each, 32767) for each in controls.pointer))
        if controls.wheel:
            parts[_WHEEL] = bytes([_within(controls.wheel, 127) + 127])
        if controls.text or move.notices:
            text = controls.text.encode(errors="replace").decode()
            words = msgspec.msgpack.encode((text, move.notices))
            if sum(map(len, parts.values())) + len(words) < LARGEST_MOVE:
                parts[_WORDS] = words
        return b"".join([bytes([sum(parts)]), *parts.values()]) if parts else b""

    def read(self, data: bytes, before: Move) -> Move:
        """Read anybody's bytes. Every peer takes a malformed move as no change."""
        try:
            return self._read(data, before.controls) if data else before.continued()
        except (IndexError, ValueError, struct.error, msgspec.DecodeError):
            return before.continued()

    def _read(self, data: bytes, before: Controls) -> Move:
        flags, rest = data[0], data[1:]

        def take(count: int) -> bytes:
            nonlocal rest
            taken, rest = rest[:count], rest[count:]
            return taken

        held = self._names(take(self._width)) if flags & _HELD else before.held
        struck = self._names(take(self._width)) if flags & _STRUCK else ()
        axes = before.axes
        if flags & _AXES:
            steps = [min(each - AXIS_STEPS, AXIS_STEPS) for each in take(2 * len(self._directions))]
            leans = zip(self._directions, steps[::2], steps[1::2], strict=True)
            axes = tuple(each for each in leans if each[1] or each[2])
        pointer = _POINT.unpack(take(_POINT.size)) if flags & _POINTER else None
        wheel = take(1)[0] - 127 if flags & _WHEEL else 0
        text, notices = _WORDS_READER.decode(rest) if flags & _WORDS else ("", ())
        answers = tuple(each for each in notices if each[0] in _ANSWERS)
        return Move(Controls(held, struck, axes, pointer, wheel, text), answers)

    def _mask(self, names: tuple[str, ...]) -> bytes:
        return sum({self._bits.get(name, 0) for name in names}).to_bytes(self._width, "little")

    def _names(self, mask: bytes) -> tuple[str, ...]:
        bits = int.from_bytes(mask, "little")
        return tuple(name for name, bit in self._bits.items() if bits & bit)


def _within(number: int, limit: int) -> int:
    return min(max(number, -limit), limit)


class Gathering:
    """Holds what a player does until a move takes it, so that a stall loses no tap or letter."""

    def __init__(self) -> None:
        self.notices: list[tuple[str, str]] = []
        self._latest = IDLE
        self._taken: tuple[str, ...] = ()
        self._risen: set[str] = set()
        self._pointer: tuple[int, int] | None = None
        self._pointer_taken: tuple[int, int] | None = None
        self._wheel, self._text = 0, ""

    def add(self, controls: Controls) -> None:
        self._risen.update({*controls.held}.difference(self._latest.held), controls.struck)
        self._latest, self._pointer = controls, controls.pointer or self._pointer
        self._wheel += controls.wheel
        self._text = (self._text + controls.text)[:_MOST_WAITING]

    def take(self) -> Move:
        held = tuple(sorted(self._risen.union(self._latest.held)))
        struck = tuple(sorted(self._risen.intersection(self._taken)))
        text, self._text = self._text[:_MOST_TYPED], self._text[_MOST_TYPED:]
        pointer = None if self._pointer == self._pointer_taken else self._pointer
        controls = Controls(held, struck, self._latest.axes, pointer, self._wheel, text)
        move = Move(controls, tuple(self.notices[:2]))
        del self.notices[:2]
        self._taken, self._pointer_taken, self._wheel = held, self._pointer, 0
        self._risen.clear()
        return move


def all_devices(frame: InputFrame) -> Controls:
    """Return a computer's input as one player's, whichever player's keys or pad they use."""
    held = sorted({name for each in frame.players for name in each.held})
    struck = sorted({name for each in frame.players for name in each.struck})
    axes = {axis[0]: axis for each in reversed(frame.players) for axis in each.axes}
    leans = tuple(sorted(axes.values()))
    return Controls(tuple(held), tuple(struck), leans, frame.pointer, frame.wheel, frame.text)
