"""Paths through the state, such as `Sky.boss.gun.file`, for errors and for comparing two states."""

import dataclasses
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from types import CellType, FunctionType, GeneratorType, MethodType, SimpleNamespace
from typing import Any

import numpy as np

from saisei.state.scripts import frames
from saisei.state.scripts.program import program_of
from saisei.state.snapshots.instances import INSTANCE
from saisei.state.snapshots.portraits import portrait_of
from saisei.state.snapshots.values import set_order
from saisei.state.snapshots.writer import codec_for


def children(value: Any) -> Iterator[tuple[str, Any]]:
    """Yield what a value holds directly, each with its step in a path."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        yield from ((f".{name}", getattr(value, name)) for name in value._fields)
    elif isinstance(value, list | tuple | deque):
        yield from ((f"[{index}]", each) for index, each in enumerate(value))
    elif isinstance(value, set | frozenset):
        yield from (("{member}", each) for each in sorted(value, key=lambda v: set_order(v, {})))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield "{key}", key
            plain = isinstance(key, str | int | float | tuple)
            yield f"[{key!r}]" if plain else f"[{type(key).__name__}]", each
    elif isinstance(value, SimpleNamespace):
        yield from ((f".{name}", each) for name, each in vars(value).items())
    elif isinstance(value, GeneratorType):
        yield from _in_script(value)
    elif isinstance(value, FunctionType):
        cells = zip(value.__code__.co_freevars, value.__closure__ or (), strict=True)
        yield from ((f".{name}", cell) for name, cell in cells if name != "_saisei")
        yield ".defaults", value.__defaults__
        if value.__closure__ or "<" in value.__qualname__:
            yield from ((f".{name}", each) for name, each in vars(value).items())
    elif isinstance(value, CellType):
        if frames.contents(value) is not frames.NOTHING:
            yield "", value.cell_contents
    elif isinstance(value, MethodType):
        yield ".__self__", value.__self__
    elif isinstance(value, partial):
        yield from ((f".{name}", getattr(value, name)) for name in ("func", "args", "keywords"))
    elif not isinstance(value, type) and (
        codec_for(value.__class__) is INSTANCE or dataclasses.is_dataclass(value)
    ):
        # The engine's private fields read better without their underscore.
        portrait = portrait_of(value)
        links = {name: each for name, each in portrait.links.items() if each}
        for name, each in (portrait.fields | portrait.attributes | links).items():
            yield (
                "" if name.startswith("<") else f".{name if name in links else name.lstrip('_')}",
                each,
            )


def _in_script(generator: Any) -> Iterator[tuple[str, Any]]:
    program, title = program_of(generator.gi_code), f".{generator.__name__}()"
    if (lost := frames.lost_mark(generator)) is not None:
        yield "", lost
        return
    if not program:
        if generator.gi_frame:
            yield from ((f"{title}.{n}", v) for n, v in generator.gi_frame.f_locals.items())
        return
    paused = frames.read(generator, program)
    yield f"{title}.<place>", paused.point
    for name, each in (paused.values | paused.cells).items():
        if name.startswith("_saisei_"):
            name = f"<{program.points[paused.point].holds[int(name.removeprefix('_saisei_'))]}>"
        yield f"{title}.{name}", each
    yield title, paused.child


def _roots(root: Any) -> list[tuple[str, Any]]:
    return root.__roots__() if hasattr(root, "__roots__") else [(type(root).__name__, root)]


def walk(root: Any) -> Iterator[tuple[Callable[[], str], Any]]:
    """Yield everything reachable, nearest first, each with a function that spells its path."""
    return walk_from(_roots(root))


def walk_from(
    starts: list[tuple[str, Any]], closed: Callable[[Any], bool] = lambda value: False
) -> Iterator[tuple[Callable[[], str], Any]]:
    """Walk from several named values, without looking inside those that are `closed`."""
    seen = {id(value): value for _, value in starts}
    for start in starts:
        waiting: deque[tuple[Any, ...]] = deque([(None, *start)])
        while waiting:
            trail = waiting.popleft()
            yield partial(_spell, trail), trail[2]
            for step, each in () if closed(trail[2]) else children(trail[2]):
                if id(each) not in seen:
                    seen[id(each)] = each
                    waiting.append((trail, step, each))


def _spell(trail: Any) -> str:
    steps = []
    while trail:
        trail, step, *_ = trail
        steps.append(step)
    return "".join(reversed(steps))


def path_to(root: Any, target: Any) -> str:
    """Return the shortest path to `target`."""
    return next((path() for path, value in walk(root) if value is target), _roots(root)[0][0])


def first_difference(left: Any, right: Any) -> str | None:
    """Describe where two states first differ, or return None if no value does."""
    starts = zip(_roots(left), _roots(right), strict=False)
    waiting = deque((None, step, one, other) for (step, one), (_, other) in starts)
    seen: dict[int, tuple[Any, Any]] = {}
    while waiting:
        trail: Any = waiting.popleft()
        one, other = trail[2:]
        if id(one) in seen:
            continue
        ones, others = list(children(one)), list(children(other))
        if ones:
            seen[id(one)] = (one, other)
        if type(one).__qualname__ != type(other).__qualname__ or (not ones and not others):
            if contrast := _contrast(one, other):
                return _spell(trail) + contrast
        elif len(ones) != len(others) and not isinstance(one, GeneratorType):
            return (
                f"{_spell(trail)}: {len(one) if hasattr(one, '__len__') else len(ones)} items "
                + (f"against {len(other) if hasattr(other, '__len__') else len(others)}")
            )
        waiting.extend((trail, step, a, b) for (step, a), (_, b) in zip(ones, others, strict=False))
    return None


def _contrast(one: Any, other: Any) -> str:
    if isinstance(one, np.ndarray) and isinstance(other, np.ndarray):
        if one.shape != other.shape or one.dtype != other.dtype:
            return f": {one.dtype}{list(one.shape)} against {other.dtype}{list(other.shape)}"
        if one.tobytes() == other.tobytes():
            return ""
        index = next(i for i in np.ndindex(one.shape) if one[i].tobytes() != other[i].tobytes())
        return f"{list(index)}: {one[index]} against {other[index]}"
    shown = [getattr(each, "__qualname__", None) or repr(each) for each in (one, other)]
    if shown[0] == shown[1] or all(" at 0x" in each for each in shown):
        return ""
    return f": {shown[0][:80]} against {shown[1][:80]}"
