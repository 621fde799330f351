"""`Pool`, a dense collection of one kind of thing, and the handles to its items."""

from collections.abc import Iterable, Iterator
from operator import index
from typing import Any, Generic, TypeVar

from saisei.errors import RemovedError
from saisei.sim.scripting.tasks import cancel_owned
from saisei.sim.spatial.pairs import Circles
from saisei.sim.spatial.queries import Searchable, circles_of
from saisei.state.base import UNSAVED, State
from saisei.state.scripts.cursors import Cursor

Item = TypeVar("Item")
POOLED_KINDS: set[type] = set()  # the classes that any pool has held, for a warning alone


class Pool(State, Searchable[Item, list[Item]]):
    """Removes by moving its last item into the gap, so its order is not that of creation.

    A loop over it visits the items that were there at the start and have not been removed since.
    Removing an item cancels the tasks that it owns. Its queries need items with a `position`, and
    read their `radius` and `velocity` if they have them.
    """

    _place_of_item: dict[int, int] = UNSAVED
    _place_of_serial: dict[int, int] = UNSAVED
    _items: list[Item] = []
    _serials: list[int] = []
    _added: int = 0

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.__load__({})
        for item in items:
            self.add(item)

    def __load__(self, fields: dict[str, Any]) -> None:
        places = [*range(len(self._items))]
        self._place_of_item = dict(zip(map(id, self._items), places, strict=True))
        self._place_of_serial = dict(zip(self._serials, places, strict=True))

    def __check__(self) -> None:
        POOLED_KINDS.update(map(type, self._items))
        distinct = len(self._place_of_item) == len(self._place_of_serial) == len(self._items)
        if not distinct or max(self._serials, default=0) > index(self._added):
            raise ValueError("a pool whose items and numbers do not agree")

    def add(self, item: Item) -> "Handle[Item]":
        """Add an item, and return a handle to it."""
        if isinstance(item, tuple | str | int | float) or item is None:
            raise TypeError(f"A pool holds objects such as a State. Keep {item!r} in a list.")
        if isinstance(item, type):
            raise TypeError(f"A pool holds instances. Write {item.__name__}(...).")
        if id(item) in self._place_of_item:
            raise ValueError(f"This {type(item).__name__} is in the pool already.")
        POOLED_KINDS.add(type(item))
        self._added += 1
        self._place_of_item[id(item)] = self._place_of_serial[self._added] = len(self._items)
        self._items.append(item)
        self._serials.append(self._added)
        return Handle(self, self._added)

    def _place(self, item: object) -> int | None:
        if isinstance(item, Handle):
            return self._place_of_serial.get(item._serial) if item._pool is self else None
        return self._place_of_item.get(id(item))

    def remove(self, item: "Item | Handle[Item]") -> bool:
        """Remove an item, given itself or its handle. Return False if it had gone already."""
        place = self._place(item)
        if place is None:
            return False
        removed, serial = self._items[place], self._serials[place]
        last, last_serial = self._items[-1], self._serials[-1]
        self._items[place], self._serials[place] = last, last_serial
        self._place_of_item[id(last)] = self._place_of_serial[last_serial] = place
        del self._items[-1], self._serials[-1]
        del self._place_of_item[id(removed)], self._place_of_serial[serial]
        cancel_owned(removed)
        return True

    def clear(self) -> None:
        """Remove every item."""
        for item in self.in_order():
            self.remove(item)

    def handle(self, item: Item) -> "Handle[Item]":
        """Return a handle to an item that is in the pool."""
        place = self._place(item)
        if place is None:
            raise RemovedError(f"This {type(item).__name__} is not in the pool.")
        return Handle(self, self._serials[place])

    def in_order(self) -> Iterator[Item]:
        """Walk the items oldest first, which keeps their overlap steady when they are drawn."""
        return PoolCursor(pool=self, serials=sorted(self._serials, reverse=True))

    def __iter__(self) -> Iterator[Item]:
        return PoolCursor(pool=self, serials=self._serials[::-1])

    def __getitem__(self, place: int) -> Item:
        return self._items[place]

    def __len__(self) -> int:
        return len(self._items)

    def __contains__(self, item: object) -> bool:
        return self._place(item) is not None

    def __repr__(self) -> str:
        return f"Pool({self._items!r})"

    def _circles(self) -> Circles:
        return circles_of(self._items, None, False)

    def _moving_circles(self) -> Circles:
        return circles_of(self._items, None, True)

    def _one(self, row: int) -> Item:
        return self._items[row]

    def _many(self, rows: Any) -> list[Item]:
        return [self._items[row] for row in rows.tolist()]


class PoolCursor(Cursor):
    pool: Pool[Any]
    serials: list[int]  # those still to visit, the next one last

    def __next__(self) -> Any:
        pool, serials = self.pool, self.serials
        while serials:
            place = pool._place_of_serial.get(serials.pop())
            if place is not None:
                return pool._items[place]
        raise StopIteration


class Handle(State, Generic[Item]):
    """Stands for a pool's item: it has the item's attributes, and `handle()` is the item itself."""

    _pool: Pool[Item]
    _serial: int

    def __init__(self, pool: Pool[Item], serial: int) -> None:
        object.__setattr__(self, "_pool", pool)
        object.__setattr__(self, "_serial", serial)

    @property
    def alive(self) -> bool:
        """True while the item is in its pool. This never raises."""
        return self._serial in self._pool._place_of_serial

    def __call__(self) -> Item:
        """Return the item itself."""
        place = self._pool._place_of_serial.get(self._serial)
        if place is None:
            raise RemovedError("This handle's item has left its pool. Test handle.alive first.")
        return self._pool._items[place]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in self.__layout__.names:
            raise AttributeError(name)
        return getattr(self(), name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.__layout__.names:
            object.__setattr__(self, name, value)
        else:
            setattr(self(), name, value)

    def __bool__(self) -> bool:
        return self.alive

    def __eq__(self, other: object) -> bool:
        same_kind = isinstance(other, Handle)
        return same_kind and other._pool is self._pool and other._serial == self._serial  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return self._serial

    def __repr__(self) -> str:
        return f"Handle({self()!r})" if self.alive else "Handle(removed)"
