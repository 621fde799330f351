"""What a tick draws and plays, in forms that two processes can compare."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np
import xxhash

from saisei.sim.picture.draw_list import DrawList, Group, walk

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def _spelt(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return xxhash.xxh3_64_intdigest(value.tobytes())
    if isinstance(value, np.generic):
        return value.item()
    return getattr(value, "__qualname__", None) or _in_words(value)


def _in_words(value: Any) -> str:
    return _ADDRESS.sub("", repr(value))


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_spelt, order="deterministic")


def hash_of(output: Any) -> str:
    """Hash a draw list or some requests."""
    try:
        return xxhash.xxh3_64_hexdigest(_ENCODER.encode(output))
    except (OverflowError, TypeError, UnicodeError):
        return xxhash.xxh3_64_hexdigest(ascii(_in_words(output)).encode())


def described(items: Iterable[Any]) -> list[str]:
    """Put each in words, with its hash in front for what the words leave out."""
    return [f"{hash_of(each)} {_in_words(each)[:2000]}" for each in items]


def parts_of(picture: DrawList) -> list[Any]:
    """List a picture's background and commands, with each group apart from what it holds."""
    commands = walk(picture.commands)
    flat = (each._replace(commands=()) if type(each) is Group else each for each in commands)
    return [picture.background, *flat]


def contrast(ones: list[str], others: list[str]) -> str:
    """Show where two such descriptions first differ."""
    pairs = zip([*ones, "0 nothing"], [*others, "0 nothing"], strict=False)
    first = next(((one, other) for one, other in pairs if one != other), None)
    if first is None:
        return "they differ"
    one, other = (each.split(" ", 1)[1] for each in first)
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    start = 0 if same < 100 else same - 60
    return f"{one[start : start + 140]} against {other[start : start + 140]}"
