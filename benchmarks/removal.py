"""Swap-removal, as `Pool` does it, against a linked list, with both compiled by Numba.

Each frame moves every object and removes those whose random lifetime is over, a fiftieth of them.
As many are then added. Both hold the same 64-byte records in one array, and the list is intrusive,
singly linked and fed from a free list, so it never allocates.
"""

from typing import Any

import numpy as np
from measuring import interleaved, report
from numba import njit

FIELDS = ("x", "y", "vx", "vy", "angle", "size", "life", "next")
RECORD = np.dtype({"names": FIELDS, "formats": ["f8"] * 6 + ["i8"] * 2})
LIFETIMES = np.random.default_rng(0).geometric(1 / 50, 1 << 16)
FIRST, BORN = range(2)  # the places in `books`
COUNTS = (100, 400, 1600, 6400, 25_600, 100_000)


@njit(inline="always")
def begin(item: Any, books: Any, lifetimes: Any) -> None:
    books[BORN] += 1
    item.x, item.y, item.vx, item.vy = 0.0, 0.0, 1.0, 2.0
    item.life = lifetimes[books[BORN] & 0xFFFF]


@njit(inline="always")
def survives(item: Any) -> bool:
    item.x += item.vx
    item.y += item.vy
    item.life -= 1
    return item.life > 0


@njit
def swapping(items: Any, books: Any, lifetimes: Any, frames: int) -> None:
    for _ in range(frames):
        place, count = 0, len(items)
        while place < count:
            if survives(items[np.uint64(place)]):
                place += 1
            else:
                count -= 1
                items[np.uint64(place)] = items[np.uint64(count)]
        for place in range(count, len(items)):
            begin(items[np.uint64(place)], books, lifetimes)


@njit
def linking(items: Any, books: Any, lifetimes: Any, frames: int) -> None:
    for _ in range(frames):
        before, place, free = -1, books[FIRST], -1
        while place >= 0:
            item = items[np.uint64(place)]
            following = item.next
            if survives(item):
                before = place
            else:
                if before < 0:
                    books[FIRST] = following
                else:
                    items[np.uint64(before)].next = following
                item.next, free = free, place
            place = following
        while free >= 0:
            item, place = items[np.uint64(free)], free
            free, item.next = item.next, -1
            begin(item, books, lifetimes)
            if before < 0:
                books[FIRST] = place
            else:
                items[np.uint64(before)].next = place
            before = place


class Objects:
    def __init__(self, method: Any, count: int) -> None:
        self.method, self.frames = method, max(1, 100_000 // count)
        self.items, self.books = np.zeros(count, RECORD), np.zeros(2, np.int64)
        self.items["next"] = [*range(1, count), -1]
        method(self.items, self.books, LIFETIMES, 200)  # until removal has had its effect

    def __call__(self) -> None:
        self.method(self.items, self.books, LIFETIMES, self.frames)

    def contents(self) -> list[tuple[float, int]]:
        return sorted(self.items[["x", "life"]].tolist())


if __name__ == "__main__":
    for count in COUNTS:
        swap, links = Objects(swapping, count), Objects(linking, count)
        times = interleaved({"swap": swap, "list": links})
        assert swap.contents() == links.contents()
        each = {name: time * 1e6 / (count * swap.frames) for name, time in times.items()}
        detail = f"{each['list']:.2f} ns an object against {each['swap']:.2f} ns"
        ratio, target = times["list"] / times["swap"], 1.25 if count >= 6400 else None
        report(f"Linked list over swap-removal, {count:,} objects", ratio, detail, at_least=target)
