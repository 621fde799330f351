"""What players and a relay say to each other. docs/netplay.md gives the reasons.

A member sends posts. The relay puts them in order in its room's log, and sends everybody the log.
"""

from enum import IntEnum
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

PROTOCOL = 1
LARGEST_PACKET = 1200  # bytes, which cross any network in one piece
LARGEST_CHUNK, LARGEST_MOVE = 1100, 400
MOST_ITEMS = 128  # posts or entries in a packet
MOST_SEATS, MOST_MEMBERS = 4, 8
LONGEST_NAME, LONGEST_CODE, LONGEST_REMARK = 16, 32, 240
WINDOW = 128  # chunks on their way at once

Count = Annotated[int, Meta(ge=0, lt=1 << 48)]
Token = Annotated[bytes, Meta(min_length=8, max_length=8)]
Cookie = Annotated[bytes, Meta(max_length=16)]
Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Code = Annotated[str, Meta(max_length=LONGEST_CODE)]
Remark = Annotated[str, Meta(max_length=LONGEST_REMARK)]
Lead = Annotated[int, Meta(ge=-1000, le=1000)]


class Stage(IntEnum):
    """How far a member has come."""

    COMPARING = 0  # its game with the others'
    READY = 1  # it waits for the match's state
    LOADED = 2
    SEATED = 3  # the match waits for its moves


class Reason(IntEnum):
    """Why a relay turns somebody away."""

    GONE = 0  # it is no member, or no longer
    CLOSED = 1
    NO_ROOM = 2
    NEEDS_CODE = 3
    NO_SEAT = 4
    FULL = 5
    BUSY = 6
    TOO_MANY_TRIES = 7
    OTHER_PROTOCOL = 8


class Message(msgspec.Struct, array_like=True, gc=False):
    pass


class Advance(Message, tag=0):
    """A member asks for its next stage."""

    stage: Stage


class Start(Message, tag=1):
    """The host starts the match."""


class Signed(Message):
    """A post that goes into the log as it is. The relay writes its sender's number."""

    member: Count


class Report(Signed, tag=2):
    ping: Count  # milliseconds to the relay and back
    leads: Annotated[list[Lead], Meta(max_length=MOST_SEATS)]  # see clock.py


class Checksum(Signed, tag=3):
    tick: Count
    value: Annotated[str, Meta(max_length=16)]


class Verdict(Signed, tag=4):
    """Where a desync began."""

    text: Remark


class Leave(Signed, tag=5):
    cause: Remark = ""


class Listing(Message):
    """A member, as the others know it."""

    number: Count
    name: Name
    seat: Seat | None  # None for a spectator
    stage: Stage
    earliest: Count = 0  # the first tick from which it has seen every move


class Roster(Message, tag=6):
    """Who is in the room, oldest first. It is logged at each change."""

    code: Code
    members: Annotated[list[Listing], Meta(min_length=1, max_length=MOST_MEMBERS)]
    # Once the match has started: the tick of each seat's next move, or None while it is empty.
    ticks: Annotated[list[Count | None], Meta(max_length=MOST_SEATS)] | None


# Bytes are a tick's move. In the log, its seat comes first.
Post: TypeAlias = Annotated[bytes, Meta(max_length=LARGEST_MOVE)] | (
    Advance | Start | Report | Checksum | Verdict | Leave
)
Entry: TypeAlias = Annotated[bytes, Meta(min_length=1, max_length=LARGEST_MOVE + 1)] | (
    Roster | Report | Checksum | Verdict | Leave
)


class Packet(Message):
    token: Token  # the member's secret, without which neither end believes a packet


class Hello(Packet, tag=0):
    protocol: Count
    cookie: Cookie
    code: Code | None  # None asks for a new room
    creates: bool  # whether to make the room if there is none
    name: Name
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)]
    seat: Seat | None  # the one that it would like; None to watch


class Challenge(Packet, tag=1):
    """Whoever repeats this cookie can receive at the address that they claim."""

    cookie: Cookie


class Refusal(Packet, tag=2):
    reason: Reason


class Posts(Packet, tag=3):
    """Every post that the relay is not known to have."""

    stamp: Count  # the sender's milliseconds
    read: Count  # how many entries it has
    first: Count
    items: Annotated[list[Post], Meta(max_length=MOST_ITEMS)]


class Entries(Packet, tag=4):
    """Every entry that the member is not known to have."""

    echo: Count  # its latest stamp, plus the time that the relay has held that
    taken: Count  # how many of its posts the relay has
    first: Count
    items: Annotated[list[Entry], Meta(max_length=MOST_ITEMS)]


class Chunk(Packet, tag=5):
    """Part of a parcel, such as a snapshot."""

    index: Count
    member: Count  # on the way to the relay, who it is for; from there, who it is from
    is_last: bool
    data: Annotated[bytes, Meta(max_length=LARGEST_CHUNK)]


class Receipt(Packet, tag=6):
    taken: Count  # every chunk before this one
    also: Annotated[bytes, Meta(max_length=WINDOW // 8)]  # a bit for each that follows


ToRelay: TypeAlias = Hello | Posts | Chunk | Receipt
ToMember: TypeAlias = Challenge | Refusal | Entries | Chunk | Receipt
_TO_RELAY, _TO_MEMBER = msgspec.msgpack.Decoder(ToRelay), msgspec.msgpack.Decoder(ToMember)
encode = msgspec.msgpack.Encoder().encode


def fitted(packet: Posts | Entries) -> bytes:
    """Encode a packet, without its later items if they do not fit."""
    while len(data := encode(packet)) > LARGEST_PACKET:
        del packet.items[len(packet.items) * 3 // 4 :]
    return data


def read_at_relay(data: bytes) -> ToRelay | None:
    """Read anybody's bytes. Return None unless they are a packet for a relay."""
    return _read(_TO_RELAY, data)  # type: ignore[no-any-return]


def read_at_member(data: bytes) -> ToMember | None:
    """Read anybody's bytes. Return None unless they are a packet for a member."""
    return _read(_TO_MEMBER, data)  # type: ignore[no-any-return]


def _read(decoder: Any, data: bytes) -> Any:
    try:
        return decoder.decode(data) if len(data) <= LARGEST_PACKET else None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def printable(text: str, longest: int = LONGEST_REMARK) -> str:
    """Return somebody's text without what would steer a terminal or break a line."""
    return "".join(filter(str.isprintable, text)).strip()[:longest]
