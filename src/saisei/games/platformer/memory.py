"""What a rewind does not undo.

The engine rewinds the whole world, and leaves `world.store` alone. So a thing is made timeless by
keeping it there, and the game has no other code for time travel.
"""

import struct

from saisei import Rect, State, World

_STEP = struct.Struct("<hhb")  # a tick of the fox's trail: x, y and facing
_LONGEST_TRAIL = 30 * 60 * _STEP.size


class Echo(State):
    """Walks the steps that were rewound, and then stays where they ended."""

    start: int
    steps: bytes

    def at(self, clock: int) -> tuple[Rect, int]:
        """Return its box and its facing."""
        index = min(max(clock - self.start, 0), len(self.steps) // _STEP.size - 1)
        x, y, facing = _STEP.unpack_from(self.steps, index * _STEP.size)
        return Rect(x, y, 10, 14), facing


class Memory(State):
    """The ids of the hourglasses taken and the levers pulled, in one attempt at a level."""

    attempt: int
    kept: list[int] = []

    def recall(self, world: World) -> bool:
        """Take back what was done in a rewound future, and say whether there was any."""
        attempt, kept = world.store.get("timeless", (None, []))
        # After loading a save from another attempt, the store's memories are not ours.
        news = [each for each in kept if each not in self.kept] if attempt == self.attempt else []
        self.keep(world, *news)
        return bool(news)

    def keep(self, world: World, *ids: int) -> None:
        self.kept += ids
        world.store["timeless"] = self.attempt, self.kept

    def leave_trail(self, world: World, clock: int, box: Rect, facing: int) -> None:
        """Add this tick's step, in place of any from this tick on."""
        start, steps = self._trail(world)
        if not 0 <= clock - start <= len(steps) // _STEP.size:
            start, steps = clock, b""
        steps = steps[: (clock - start) * _STEP.size] + _STEP.pack(
            round(box.x), round(box.y), facing
        )
        start += len(steps) > _LONGEST_TRAIL
        world.store["trail"] = self.attempt, start, steps[-_LONGEST_TRAIL:]

    def echo(self, world: World, clock: int) -> Echo | None:
        """Return the part of the trail that has not happened yet."""
        start, steps = self._trail(world)
        steps = steps[max(0, clock - start) * _STEP.size :]
        return Echo(start=max(start, clock), steps=steps) if steps else None

    def _trail(self, world: World) -> tuple[int, bytes]:
        attempt, start, steps = world.store.get("trail", (None, 0, b""))
        return (start, steps) if attempt == self.attempt else (0, b"")
