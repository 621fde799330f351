"""The world's view of the store, which holds what outlives a save or a rewind."""

from typing import Any

import msgspec
import numpy as np

from saisei.errors import SaiseiError
from saisei.sim.requests import Request, WriteStore
from saisei.state.base import UNSAVED, State

LARGEST_ENTRY = 1 << 20
# Keys that start with "@" are the host's: it lists the slots and the kept replays in them.
SLOTS_KEY, REPLAYS_KEY = "@slots", "@replays"


class Store(State):
    """High scores, unlocks and settings: numbers, text, lists and dicts, by name.

    The real store is outside the world. Its entries arrive as recorded input, and a write is a
    request, so a replay sees what the player's store held and never changes it.
    """

    _requests: list[Request] = UNSAVED
    _entries: dict[str, bytes] = {}

    def get(self, key: str, default: Any = None) -> Any:
        """Return a copy of an entry. To change the entry, assign it again."""
        return self[key] if key in self._entries else default

    def __getitem__(self, key: str) -> Any:
        return msgspec.msgpack.decode(self._entries[key])

    def __setitem__(self, key: str, value: Any) -> None:
        data = encode_entry(key, value)
        if self._entries.get(key) != data:
            self._write(key, data)

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self._write(key, b"")

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def _write(self, key: str, data: bytes) -> None:
        self._take(((key, data),))
        self._requests.append(WriteStore(key, data))

    def _take(self, changes: tuple[tuple[str, bytes], ...]) -> None:
        for key, data in changes:
            if data:
                self._entries[key] = data
            else:
                self._entries.pop(key, None)


def encode_entry(key: str, value: Any) -> bytes:
    """Check an entry, and return it as the store keeps it."""
    if not isinstance(key, str) or key.startswith("@"):
        raise SaiseiError(f'A store key is text that does not start with "@", unlike {key!r}.')
    try:
        data = _ENCODER.encode(value)
    except (TypeError, OverflowError) as error:
        advice = "Use numbers, text, lists, and dicts whose keys are text."
        raise SaiseiError(f"world.store[{key!r}] cannot be stored: {error}. {advice}") from None
    if len(data) > LARGEST_ENTRY:
        raise SaiseiError(f"world.store[{key!r}] is over 1 MiB. Spread it over several keys.")
    return data


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_plain, order="deterministic")
