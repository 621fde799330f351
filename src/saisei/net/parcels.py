"""What one peer sends another. Each is packed as a save is, and is distrusted as much."""

from io import BytesIO
from typing import Annotated, Any, NamedTuple, TypeAlias

import msgspec

from saisei.errors import LoadError
from saisei.net.moves import Move, Notices
from saisei.net.packets import MOST_SEATS, Count
from saisei.net.terms import Terms
from saisei.sim.store import LARGEST_ENTRY
from saisei.state.files import container

Store = tuple[tuple[str, bytes], ...]


class Opening(msgspec.Struct, tag=True):
    """A match at its first tick. The body is the host's store."""

    seed: int


class Progress(msgspec.Struct, tag=True):
    """A match under way. The body is a snapshot."""

    seed: int
    tick: Count
    moves: Annotated[list[Move], msgspec.Meta(max_length=MOST_SEATS)]  # those that led to it
    answers: Notices


class Checksums(msgspec.Struct, tag=True):
    """Those of each tick before a desync."""

    values: dict[int, str]


class Evidence(msgspec.Struct, tag=True):
    """The body is a snapshot of the first tick that differs."""


Label: TypeAlias = Terms | Opening | Progress | Checksums | Evidence
_LABEL: Any = Label


class Parcel(NamedTuple):
    label: Label
    body: bytes
    size: int  # as it was sent, which limits what a snapshot may build


def packed(label: Label, body: bytes = b"", least_size: int = 0) -> bytes:
    return container.pack(b"SAVE", label, body or b"\xc0", 1, least_size)


def opened(data: bytes) -> Parcel:
    """Read anybody's bytes, or raise `LoadError`."""
    with container.blaming("What another player sent"):
        label, body = container.unpack(BytesIO(data), b"SAVE", _LABEL)
    return Parcel(label, body, len(data))


def store_in(parcel: Parcel) -> Store:
    """Return an opening's store, or raise `LoadError`."""
    with container.blaming("The host's store"):
        store = msgspec.msgpack.decode(parcel.body, type=Store)
        for _, entry in store:
            if len(entry) > LARGEST_ENTRY:
                raise LoadError("an entry is too large")
            msgspec.msgpack.decode(entry)
    return store
