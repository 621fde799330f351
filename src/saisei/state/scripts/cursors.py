"""Savable stand-ins for Python's iterators, for a `for` loop around a yield."""

import itertools
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from enum import EnumType
from typing import Any, Self

import numpy as np

from saisei.state.base import State


class Cursor(State):
    """An iterator whose whole position is in its fields."""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        raise NotImplementedError


class SequenceCursor(Cursor):
    items: Any
    index: int = 0
    step: int = 1

    def __next__(self) -> Any:
        index = self.index
        if not 0 <= index < len(self.items):
            raise StopIteration
        self.index = index + self.step
        return self.items[index]


class DictCursor(Cursor):
    mapping: dict[Any, Any]
    keys: SequenceCursor
    part: str

    def __next__(self) -> Any:
        if len(self.mapping) != len(self.keys.items):
            raise RuntimeError("dictionary changed size during iteration")
        key = next(self.keys)
        if self.part == "keys":
            return key
        return self.mapping[key] if self.part == "values" else (key, self.mapping[key])


class CountCursor(Cursor):
    value: Any
    step: Any = 1

    def __next__(self) -> Any:
        value = self.value
        self.value = value + self.step
        return value


class ZipCursor(Cursor):
    parts: tuple[Any, ...]
    strict: bool = False

    def __next__(self) -> Any:
        return next(zip(*self.parts, strict=self.strict))


class CycleCursor(Cursor):
    source: Any
    seen: list[Any] = []
    index: int = -1

    def __next__(self) -> Any:
        if self.index < 0:
            for item in self.source:
                self.seen.append(item)
                return item
        if not self.seen:
            raise StopIteration
        self.index = (self.index + 1) % len(self.seen)
        return self.seen[self.index]


def cursor(items: Any) -> Iterator[Any]:
    """Return a savable iterator if there is one. Any other is refused only when it is saved."""
    if isinstance(items, list | tuple | range | str | deque | np.ndarray | Sequence):
        return SequenceCursor(items=items)
    if isinstance(items, dict):
        return _over_dict(items, "keys")
    if isinstance(items, EnumType):
        return SequenceCursor(items=tuple(items))
    return iter(items)  # type: ignore[no-any-return]


def _over_dict(mapping: dict[Any, Any], part: str) -> DictCursor:
    return DictCursor(mapping=mapping, keys=SequenceCursor(items=tuple(mapping)), part=part)


def _enumerate(iterable: Any, start: int = 0) -> Cursor:
    return ZipCursor(parts=(CountCursor(value=start), cursor(iterable)))


def _zip(*iterables: Any, strict: bool = False) -> Cursor:
    return ZipCursor(parts=tuple(map(cursor, iterables)), strict=strict)


def _reversed(items: Any) -> Iterator[Any]:
    forward = cursor(items)
    sequence = forward.keys if isinstance(forward, DictCursor) else forward
    if not isinstance(sequence, SequenceCursor):
        return reversed(items)  # type: ignore[no-any-return]
    sequence.index, sequence.step = len(sequence.items) - 1, -1
    return forward


def _cycle(iterable: Any) -> Cursor:
    return CycleCursor(source=cursor(iterable))


def _count(start: Any = 0, step: Any = 1) -> Cursor:
    return CountCursor(value=start, step=step)


_REPLACEMENTS: list[tuple[Any, Callable[..., Any]]] = [
    (enumerate, _enumerate),
    (zip, _zip),
    (reversed, _reversed),
    (itertools.cycle, _cycle),
    (itertools.count, _count),
]
_DICT_PARTS = ("keys", "values", "items")
REPLACED_NAMES = frozenset({*_DICT_PARTS, *(each.__name__ for each, _ in _REPLACEMENTS)})


def call(function: Any, /, *arguments: Any, **options: Any) -> Any:
    """Make a call from a loop's header, giving a cursor where it would give an iterator."""
    for original, replacement in _REPLACEMENTS:
        if function is original:
            return replacement(*arguments, **options)
    owner = getattr(function, "__self__", None)
    if isinstance(owner, dict) and function.__name__ in _DICT_PARTS:
        return _over_dict(owner, function.__name__)
    return function(*arguments, **options)
