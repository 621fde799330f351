"""`savable`: how another library's objects are saved."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from saisei.errors import LoadError
from saisei.state.snapshots.arrays import dtype_from, dtype_text
from saisei.state.snapshots.columns import Codec, Reading, UnsavableError, Writing

Foreign = TypeVar("Foreign")
ADVICE = (
    "Keep plain data in the state: a file's name, say, and not the open file. For another "
    "library's object, say how it is saved with saisei.savable, or make it a cache with @rebuilt."
)
_TUPLE, _ARRAY = 1, 2  # MessagePack's extension types


class Hook(NamedTuple):
    save: Callable[[Any], Any]
    load: Callable[[Any], Any]


HOOKS: dict[type, Hook] = {}
FORGETTERS: list[Callable[[], None]] = []  # of what has been worked out for each class


def savable(
    kind: type[Foreign], *, save: Callable[[Foreign], Any], load: Callable[[Any], Foreign]
) -> None:
    """Say how objects of exactly this class are saved. Call it once, at the top of a module.

    `save(thing)` returns all of its state as numbers, text, bytes, arrays, tuples, lists and dicts,
    and `load(data)` makes a new one from that. A load or a rewind replaces the object.
    """
    if not isinstance(kind, type) or kind.__module__.partition(".")[0] in ("builtins", "saisei"):
        raise TypeError(f"savable takes a class of another library, not {kind!r}.")
    for other in HOOKS:
        if (
            _name(other) == _name(kind)
            and len({other.__module__, kind.__module__} - {"__main__"}) > 1
        ):
            raise TypeError(f"{other!r} is savable already, and a save could not tell them apart.")
    HOOKS[kind] = Hook(save, load)
    for forget in FORGETTERS:
        forget()


def _name(kind: type) -> str:
    """Modules are left out: a library moves its classes, and a game's may be `__main__`."""
    return kind.__qualname__


def _plain(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str, bytes):
        return value
    if type(value) is list:
        return [*map(_plain, value)]
    if type(value) is dict:
        return {_plain_key(key): _plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return msgspec.msgpack.Ext(_TUPLE, msgspec.msgpack.encode([*map(_plain, value)]))
    if isinstance(value, np.ndarray):
        text = dtype_text(value)
        parts = text, value.shape, value.astype(dtype_from(text)).tobytes()
        return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode(parts))
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"it holds a {type(value).__name__}")


def _plain_key(key: Any) -> Any:
    if type(key) not in (int, str):
        raise TypeError("a dict's keys must be text or whole numbers")
    return key


def _extension(code: int, data: memoryview) -> Any:
    parts = msgspec.msgpack.decode(data, ext_hook=_extension)
    if code == _TUPLE:
        return tuple(parts)
    return np.frombuffer(parts[2], dtype_from(parts[0])).reshape(parts[1]).copy()


def packed(thing: Any) -> bytes:
    """Return an object's state, as its hook gives it."""
    data = HOOKS[type(thing)].save(thing)
    try:
        return msgspec.msgpack.encode(_plain(data))
    except (TypeError, OverflowError, RecursionError) as error:
        raise UnsavableError(thing, f"Its `save` must give plain data, but {error}.") from None


def unpacked(kind: type, data: bytes | memoryview) -> Any:
    """Make a new object from what `packed` gave."""
    made = HOOKS[kind].load(msgspec.msgpack.decode(data, ext_hook=_extension))
    if type(made) is not kind:
        raise LoadError(f"the `load` for {_name(kind)} must return one, and not {made!r:.40}")
    return made


def _write(writer: Writing, things: list[Any]) -> tuple[list[Any], list[int]]:
    blobs = [writer.blob(writer.moment.read(each, packed)) for each in things]
    return [_name(type(things[0])), *blobs], []


def _read(reader: Reading, values: Any, parts: Sequence[int]) -> list[Any]:
    name, *blobs = values
    # The newest wins, since a reload registers a game's own classes again.
    kind = next((each for each in reversed(HOOKS) if _name(each) == name), None)
    if kind is None:
        return [reader.missing(f"the game no longer calls savable for {name}")] * len(blobs)
    made = []
    for blob in blobs:
        data, reader.blobs[blob] = reader.blobs[blob], memoryview(b"")
        made.append(unpacked(kind, data))
    return made


FOREIGN = Codec("foreign", _write, _read, rank=0)
