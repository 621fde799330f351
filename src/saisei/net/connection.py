"""A member's end of its talk with a relay: posts and parcels out, entries and parcels in."""

import secrets
from collections import deque
from statistics import median_low
from typing import NamedTuple, Protocol

from saisei.net import packets
from saisei.net.chunks import Chunks
from saisei.net.packets import (
    LARGEST_CHUNK,
    MOST_ITEMS,
    Challenge,
    Chunk,
    Entries,
    Entry,
    Hello,
    Post,
    Posts,
    Reason,
    Refusal,
)

LARGEST_PARCEL = 64 << 20
_MOST_PARCELS, _MOST_PARCELS_EACH = 16, 2
_GREETING_SECONDS = 0.1
_LONGEST_TURN = 0.25  # any longer, and it was this end that was away


class Link(Protocol):
    """Packets may be lost, doubled or reordered. No method blocks."""

    def send(self, data: bytes) -> None: ...
    def receive(self) -> list[bytes]: ...
    def close(self) -> None: ...


class Wish(NamedTuple):
    """What a player asks of a relay. The fields are those of `Hello`."""

    code: str | None
    creates: bool
    name: str
    seats: int
    seat: int | None


class Connection:
    """Call `receive` and then `send` once a frame."""

    def __init__(self, link: Link, wish: Wish, now: float) -> None:
        self.link, self.wish = link, wish
        self.refusal: Reason | None = None
        self.is_admitted = False
        self.silence = 0.0  # seconds since the relay was last heard
        self._token = secrets.token_bytes(8)
        self._cookie = bytes(16)  # as long as a real one, or the relay would not answer
        self._chunks = Chunks(self._token)
        self._posts: list[Post] = []
        self._taken = self._read = self._told = self._echo = 0
        self._pings: deque[int] = deque(maxlen=15)
        self._parts: dict[int, bytearray] = {}  # by sender
        self._parcels: list[tuple[int, bytes]] = []
        self._began = self._now = now
        self._sent = -float("inf")

    @property
    def ping(self) -> int:
        """Milliseconds to the relay and back."""
        return median_low(self._pings or [0])

    def post(self, post: Post) -> None:
        self._posts.append(post)

    def send_parcel(self, member: int, data: bytes) -> None:
        for start in range(0, len(data), LARGEST_CHUNK):
            end = start + LARGEST_CHUNK
            self._chunks.add(member, data[start:end], end >= len(data))

    def take_parcel(self, member: int) -> bytes | None:
        """Return the oldest parcel from this member, if one has come."""
        for place, (sender, _) in enumerate(self._parcels):
            if sender == member:
                return self._parcels.pop(place)[1]
        return None

    @property
    def is_flushed(self) -> bool:
        """True once the relay has all that was sent."""
        return not (self._posts or self._chunks.waiting)

    def receive(self, now: float) -> list[Entry]:
        """Return the log's new entries, in order."""
        self.silence += min(now - self._now, _LONGEST_TURN)
        self._now = now
        entries: list[Entry] = []
        for packet in map(packets.read_at_member, self.link.receive()):
            if packet is None or packet.token != self._token:
                continue
            if isinstance(packet, Entries):
                entries += self._new_entries(packet)
            elif isinstance(packet, Challenge):
                self._cookie, self._sent, self.silence = packet.cookie, -float("inf"), 0
            elif isinstance(packet, Refusal):
                self.refusal = packet.reason if self.refusal is None else self.refusal
            else:
                self._chunks.hear(packet)
        self._chunks.pass_on(self._gather)
        return entries

    def send(self) -> None:
        """Send all that the relay is not known to have."""
        now = self._now
        is_due = now - self._sent >= _GREETING_SECONDS
        if not self.is_admitted:
            if is_due:
                self._sent = now
                hello = Hello(self._token, packets.PROTOCOL, self._cookie, *self.wish)
                self.link.send(packets.encode(hello))
            return
        if is_due or self._posts or self._told < self._read:
            self._sent, self._told = now, self._read
            posts = self._posts[:MOST_ITEMS]
            packet = Posts(self._token, self._stamp, self._read, self._taken, posts)
            self.link.send(packets.fitted(packet))
        if not self._chunks.is_idle:
            for data in self._chunks.packets(now):
                self.link.send(data)

    @property
    def _stamp(self) -> int:
        return int((self._now - self._began) * 1000)

    def _new_entries(self, packet: Entries) -> list[Entry]:
        if packet.first > self._read or packet.taken > self._taken + len(self._posts):
            return []
        self.is_admitted = True
        if packet.echo > self._echo:
            self._echo, self.silence = packet.echo, 0
            if self._told:  # until then, the relay has had no stamp to echo
                self._pings.append(max(self._stamp - packet.echo, 0))
        if packet.taken > self._taken:
            del self._posts[: packet.taken - self._taken]
            self._taken = packet.taken
        new = packet.items[self._read - packet.first :]
        self._read += len(new)
        return new

    def _gather(self, chunk: Chunk) -> bool:
        parts = self._parts
        parts.setdefault(chunk.member, bytearray()).extend(chunk.data)
        if sum(map(len, parts.values())) > LARGEST_PARCEL or len(parts) > packets.MOST_MEMBERS:
            del parts[max(parts, key=lambda each: len(parts[each]))]
        elif chunk.is_last:
            self._keep_parcel(chunk.member, bytes(parts.pop(chunk.member)))
        return True

    def _keep_parcel(self, member: int, data: bytes) -> None:
        """Those that nobody takes make way, the same sender's first."""
        if sum(sender == member for sender, _ in self._parcels) >= _MOST_PARCELS_EACH:
            self.take_parcel(member)
        kept = self._parcels
        kept.append((member, data))
        while len(kept) > _MOST_PARCELS or sum(len(each) for _, each in kept) > LARGEST_PARCEL:
            del kept[0]
