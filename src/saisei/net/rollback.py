"""A world that can take back its last few ticks, with its recording and its checksums."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.input.actions import InputFrame
from saisei.sim.requests import Request
from saisei.sim.world import World
from saisei.state.checkpoints.checkpoint import Checkpoint
from saisei.state.snapshots.snapshot import naming_the_path
from saisei.timeline.history import put_back
from saisei.timeline.recording import INTERVAL, Recording
from saisei.timeline.sealing import Sealing

_SPACING = 3  # ticks between checkpoints, since one costs about as much as three ticks
_MEMORY = 4 * INTERVAL  # confirmed ticks that are kept, to find where a desync began
_SMALL_BYTES, _SMALL_VALUES = 256 << 10, 2000  # a larger state keeps only one a second of those


class Rollback:
    """The recording includes the ticks that are only predicted."""

    def __init__(self, definition: Definition, world: World, recording: Recording) -> None:
        self.definition, self.world, self.recording = definition, world, recording
        self.confirmed = world.tick
        self._kept: dict[int, Checkpoint] = {}  # in order
        self._last: Checkpoint | None = None
        self._sealings: deque[Sealing] = deque()
        self.keep()
        self._seal(world.tick)

    @property
    def earliest(self) -> int:
        """The first tick that can still be visited."""
        return next(iter(self._kept))

    def step(self, frame: InputFrame) -> list[Request]:
        """Advance a tick."""
        self.recording.add(frame)
        output = stepping.step(self.world, frame)
        if self.world.tick % INTERVAL == 0:
            self.keep()
        return output

    def keep(self) -> None:
        """Take a checkpoint, unless this tick has one."""
        if self.world.tick not in self._kept:
            self._kept[self.world.tick] = self._checkpoint()

    def keep_if_due(self) -> None:
        if self.world.tick - next(reversed(self._kept)) >= _SPACING:
            self.keep()

    def go_back(self, tick: int) -> None:
        """Forget all that came after a tick."""
        while next(reversed(self._kept)) > tick:
            self._kept.popitem()
        self._go_to(tick)
        self.recording.forget_after(tick)

    @contextmanager
    def visiting(self, tick: int) -> Iterator[World]:
        """Have the world at an earlier tick for the length of a `with` block."""
        if tick == self.world.tick:
            yield self.world
            return
        present = self._checkpoint()
        try:
            self._go_to(tick)
            yield self.world
        finally:
            put_back(present, self.world, self.definition)

    def confirm(self) -> None:
        """Make one more tick final."""
        tick = self.confirmed = self.confirmed + 1
        if tick % INTERVAL == 0:
            self._seal(tick)
            while self.earliest < tick - _MEMORY:
                del self._kept[self.earliest]
        if tick in self._kept and _is_large(self._kept[tick]):
            for old in [*self._kept][1:]:
                if old < tick and old % INTERVAL:
                    del self._kept[old]

    def next_checksum(self, *, is_busy: bool = False, hurries: bool = False) -> int | None:
        """Do a frame's share of hashing confirmed ticks. Return a tick once its checksum is in."""
        if not self._sealings:
            return None
        sealing = self._sealings[0]
        age = self.confirmed - sealing.tick
        if is_busy and age < INTERVAL // 4:
            return None
        if not sealing.advance(to_the_end=hurries or age >= INTERVAL * 2 // 3):
            return None
        self.recording.checksums[sealing.tick] = self._sealings.popleft().checksum
        return sealing.tick

    def _seal(self, tick: int) -> None:
        self._sealings.append(Sealing(tick, self._kept[tick], self.definition.catalog, packs=False))

    def _checkpoint(self) -> Checkpoint:
        with naming_the_path(self.world):
            self._last = Checkpoint(self.world, self.definition.catalog, self._last)
        return self._last

    def _go_to(self, tick: int) -> None:
        nearest = next(each for each in reversed(self._kept) if each <= tick)
        put_back(self._kept[nearest], self.world, self.definition)
        start = self.recording.start
        for frame in self.recording.frames[nearest - start : tick - start]:
            stepping.step(self.world, frame)


def _is_large(checkpoint: Checkpoint) -> bool:
    size = checkpoint.size + checkpoint.bulk_bytes
    return size > _SMALL_BYTES or checkpoint.values > _SMALL_VALUES
