"""Sparse snapshots within a budget of bytes. The ticks between them are simulated again."""

from bisect import bisect_right

import zstandard

# A larger snapshot is mostly a swarm's floats, which take long to shrink very little.
_LARGEST_COMPRESSED = 256 << 10
_OVERHEAD = 160


class History:
    """Forgets the oldest snapshots first."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.size = 0
        self.ticks: list[int] = []
        self._kept: dict[int, tuple[bool, bytes]] = {}
        self._compressor = zstandard.ZstdCompressor(1)

    def add(self, tick: int, data: bytes) -> None:
        """Keep the snapshot of this tick, if it is not kept already."""
        if tick in self._kept:
            return
        small = len(data) <= _LARGEST_COMPRESSED
        # The compressor returns its whole work buffer, however little it filled. Copy that out.
        stored = bytes(memoryview(self._compressor.compress(data))) if small else data
        self._kept[tick] = (small, stored)
        self.ticks.insert(bisect_right(self.ticks, tick), tick)
        self.size += len(stored) + _OVERHEAD
        while self.size > self.budget:
            self._drop(0)

    def latest(self, tick: int) -> int | None:
        """Return the last tick up to this one that has a snapshot."""
        index = bisect_right(self.ticks, tick)
        return self.ticks[index - 1] if index else None

    def __getitem__(self, tick: int) -> bytes:
        small, stored = self._kept[tick]
        return zstandard.decompress(stored) if small else stored

    def forget_after(self, tick: int) -> None:
        """Drop the snapshots of a future that will not happen."""
        while self.ticks and self.ticks[-1] > tick:
            self._drop(-1)

    def _drop(self, index: int) -> None:
        self.size -= len(self._kept.pop(self.ticks.pop(index))[1]) + _OVERHEAD
