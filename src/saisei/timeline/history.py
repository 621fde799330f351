"""A run's past within a budget of bytes: checkpoints of recent ticks, and a snapshot each second.

The ticks between them are simulated again.
"""

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Callable, Generator
from math import inf
from typing import Any

from saisei.errors import SaveError
from saisei.sim import stepping
from saisei.sim.definition import Definition
from saisei.sim.world import World
from saisei.state.checkpoints.checkpoint import Checkpoint
from saisei.state.files import zstd
from saisei.state.snapshots.columns import UnsavableError
from saisei.state.snapshots.snapshot import naming_the_path, restoring_our_own
from saisei.timeline.recording import INTERVAL
from saisei.timeline.sealing import Sealing

# Larger arrays are mostly a swarm's floats, which take long to shrink very little.
_LARGEST_PACKED = 256 << 10
_OVERHEAD = 160
_FEWEST_RECENT, _MOST_RECENT = 3, 24
_MOST_RECENT_VALUES = 40_000  # since each full garbage collection has to visit them all
_PREPARING = 16  # ticks before a checkpoint, in which large swarms get memory ready for it
_SPACINGS = (12, 15, 20, 30)  # each divides the interval
_VALUES_A_TICK = 5000  # that a large state may spend on checkpoints
RESTORING, READING = 2.0, 0.2  # a checkpoint's cost in ticks, and that of a step through a snapshot


class History:
    """Thins its recent checkpoints as they age, and forgets the oldest seconds first."""

    def __init__(
        self, definition: Definition, budget: int, on_checksum: Callable[[int, str], None]
    ) -> None:
        self.definition = definition
        self.budget = budget
        # A small budget is better spent on reaching far back.
        self._recent_budget = budget // 3 if budget > 1 << 20 else 0
        self.size = 0
        self.ticks: list[int] = []
        self.trouble: SaveError | None = None  # why it first had to leave a gap
        self._on_checksum = on_checksum
        self._kept: dict[int, Checkpoint | bytes] = {}
        self._recent: list[int] = []
        self._shared: Counter[int] = Counter()  # how many checkpoints hold each large array
        self._last: Checkpoint | None = None
        self._tables: list[Any] = []
        self._spacing = _SPACINGS[0]
        self._sealing: Sealing | None = None

    def mark(self, world: World) -> None:
        """Keep this tick for long, and start on its checksum."""
        self.finish_checksum()
        checkpoint = self._take(world)
        if checkpoint is None:
            return self._on_checksum(world.tick, "")
        own_bulk = checkpoint.bulk_bytes
        packs = bool(self.budget) and own_bulk <= max(_LARGEST_PACKED, checkpoint.size - own_bulk)
        self._sealing = Sealing(world.tick, checkpoint, self.definition.catalog, packs=packs)
        self.keep(world.tick, checkpoint)

    def note(self, world: World, *, is_past: bool = False) -> bool:
        """After any other tick, take a checkpoint if one is due, and say whether it was."""
        if 0 < -world.tick % self._spacing <= _PREPARING:
            any(each.__prepare_copy__() for each in self._tables)
        if world.tick % self._spacing or world.tick in self._kept or not self.budget:
            return False
        if checkpoint := self._take(world):
            self.keep(world.tick, checkpoint, is_recent=True, is_past=is_past)
        return True

    def advance_checksum(self, *, to_the_end: bool = False) -> None:
        """Do a tick's share of the work that `mark` began."""
        if (sealing := self._sealing) is None:
            return
        try:
            if not sealing.advance(to_the_end=to_the_end):
                return
        except SaveError as error:
            self.trouble = self.trouble or error
        self._sealing = None
        self._on_checksum(sealing.tick, sealing.checksum)
        if sealing.data and sealing.tick in self._kept:
            self.keep(sealing.tick, zstd.compress(sealing.data, 1))

    def finish_checksum(self) -> None:
        """Do all that is left of that work."""
        self.advance_checksum(to_the_end=True)

    def keep(
        self, tick: int, past: Checkpoint | bytes, *, is_recent: bool = False, is_past: bool = False
    ) -> None:
        """Keep a checkpoint or a compressed snapshot, and make room for it."""
        if tick in self._kept:
            self._drop(tick)
        self._kept[tick] = past
        insort(self.ticks, tick)
        self.size += self._bytes_of(past, 1)
        if is_recent:
            insort(self._recent, tick)
            while self._has_too_many_recent():
                self._drop(min(self._recent, key=lambda each: self._worth(each, tick)))
        while self.size > self.budget:
            if is_past and self._recent:
                # A rewind is on its way to the oldest ticks, so those must stay.
                self._drop(min(self._recent, key=lambda each: self._worth(each, tick)))
            else:
                self._drop(self.ticks[0])

    def latest(self, tick: int) -> int | None:
        """Return the last tick up to this one that is kept."""
        index = bisect_right(self.ticks, tick)
        return self.ticks[index - 1] if index else None

    def going_to(self, tick: int, present: World) -> Generator[float, None, World]:
        """Return the world at a kept tick, yielding the cost of each step. It spoils `present`."""
        past = self._kept[tick]
        if isinstance(past, Checkpoint):
            world = put_back(past, present, self.definition)
            yield RESTORING
            return world
        steps = restoring_our_own(zstd.decompress(past), self.definition.catalog)
        try:
            while True:
                next(steps)
                yield READING
        except StopIteration as stop:
            stepping.detach(present)
            stepping.attach(stop.value, self.definition)
            return stop.value  # type: ignore[no-any-return]

    def forget_after(self, tick: int) -> None:
        """Drop a future that will not happen."""
        while self.ticks and self.ticks[-1] > tick:
            self._drop(self.ticks[-1])
        if self._sealing and self._sealing.tick > tick:
            self._sealing = None

    def _take(self, world: World) -> Checkpoint | None:
        try:
            checkpoint = Checkpoint(world, self.definition.catalog, self._last)
        except UnsavableError as error:
            self._spacing = INTERVAL
            self.trouble = self.trouble or _explained(error, world)
            return None
        self._last = checkpoint if checkpoint.large_arrays else None
        batches = (each.objects for each in checkpoint.batches if each.objects)
        self._tables = [n for each in batches if hasattr(each[0], "__prepare_copy__") for n in each]
        fitting = (each for each in _SPACINGS if checkpoint.values <= each * _VALUES_A_TICK)
        self._spacing = next(fitting, _SPACINGS[-1])
        if checkpoint.size > self._recent_budget:
            self._spacing = INTERVAL
        return checkpoint

    def _has_too_many_recent(self) -> bool:
        held: Any = map(self._kept.get, self._recent)
        sizes, values = zip((0, 0), *((each.size, each.values) for each in held), strict=True)
        if len(self._recent) > _FEWEST_RECENT and sum(values) > _MOST_RECENT_VALUES:
            return True
        return len(self._recent) > _MOST_RECENT or sum(sizes) > self._recent_budget

    def _worth(self, tick: int, present: int) -> float:
        """Return the gap that dropping a checkpoint would leave, for its distance from now."""
        index = bisect_left(self.ticks, tick)
        if not index:
            return inf
        neighbours = self.ticks[index - 1 : index + 2]
        return (neighbours[-1] - neighbours[0] + 1) / (abs(present - tick) + 0.01) ** 2

    def _bytes_of(self, past: Checkpoint | bytes, change: int) -> int:
        """Count it in or out. A large array counts once, however many checkpoints share it."""
        if isinstance(past, bytes):
            return len(past) + _OVERHEAD
        size = past.size + _OVERHEAD
        for each in past.large_arrays.values():
            before = self._shared.pop(id(each), 0)
            if before + change:
                self._shared[id(each)] = before + change
            if not before or not before + change:
                size += each.nbytes
        return size

    def _drop(self, tick: int) -> None:
        self.size -= self._bytes_of(self._kept.pop(tick), -1)
        del self.ticks[bisect_left(self.ticks, tick)]
        if tick in self._recent:
            self._recent.remove(tick)


def put_back(checkpoint: Checkpoint, present: World, definition: Definition) -> World:
    """Restore a checkpoint of a world, and return that world."""
    stepping.detach(present)
    checkpoint.restore()
    stepping.attach(checkpoint.root, definition)
    return checkpoint.root  # type: ignore[no-any-return]


def _explained(error: UnsavableError, world: World) -> SaveError:
    try:
        with naming_the_path(world):
            raise error
    except SaveError as explained:
        return explained.with_traceback(None)
