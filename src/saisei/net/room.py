"""A room at a relay. It puts its members' posts in one order, which is what they all agree on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from saisei.net import packets
from saisei.net.chunks import Chunks
from saisei.net.packets import (
    MOST_ITEMS,
    WINDOW,
    Advance,
    Chunk,
    Entries,
    Entry,
    Leave,
    Listing,
    Post,
    Posts,
    Reason,
    Roster,
    Stage,
    Start,
)

Address = tuple[Any, ...]  # an IP address, and then whatever tells its senders apart
Send = Callable[[bytes, Address], None]

SILENT_PLAYER_SECONDS = 4  # for which the others wait
_STUCK_SECONDS = 15  # for a player who is heard but does not move, and for a slow reader
_SILENT_SECONDS = 30  # for a member that nobody waits for
_FURTHEST_AHEAD = 120  # ticks, of one seat's moves past another's
_LONGEST_BACKLOG = 4096  # entries
_POSTS_A_SECOND, _PACKETS_A_SECOND = 300, 3000
_SEATING_TICKS = 20  # from asking for a seat to the first move, which is time for the answer
_REPEAT_SECONDS, _GREETING_SECONDS = 0.025, 0.1


class Member:
    """Somebody in a room."""

    def __init__(self, room: "Room", address: Address, token: bytes, listing: Listing) -> None:
        self.room, self.address, self.token, self.listing = room, address, token, listing
        self.chunks = Chunks(token)
        self.origin = self.read = room.end  # places in the log: where it came in, and has got to
        self.taken = self.stamp = 0
        self.heard = self.sent = self.second = self.last_delivery = room.now
        self.delivered = 0
        self.holding_up = 0.0  # seconds for which the match has waited for it
        self.posts_left, self.packets_left = _POSTS_A_SECOND, _PACKETS_A_SECOND


class Room:
    """It never looks inside a move or a parcel."""

    def __init__(
        self,
        code: str,
        seats: int,
        now: float,
        send: Send,
        on_removal: Callable[[Member, Reason], None],
    ) -> None:
        self.code, self.seats, self.now = code, seats, now
        self.members: list[Member] = []
        self.ticks: list[int | None] | None = None
        self.end = 0  # how many entries there have been
        self._log: list[Entry] = []  # those that somebody has yet to read
        self._furthest = self._numbers = 0
        self._swept = now
        self._send, self._on_removal = send, on_removal

    def free_seats(self) -> list[int]:
        taken = {each.listing.seat for each in self.members}
        return [seat for seat in range(self.seats) if seat not in taken]

    def admit(self, address: Address, token: bytes, name: str, seat: int | None) -> Member:
        """Add a member. The first entry that it reads lists it last."""
        listing = Listing(self._numbers, name, seat, Stage.COMPARING)
        self._numbers += 1
        self.members.append(member := Member(self, address, token, listing))
        self._log_roster()
        return member

    def remove(self, member: Member, reason: Reason) -> None:
        """Take a member out. Its seat is empty from the tick after its last move."""
        if member not in self.members:
            return
        self.members.remove(member)
        self._on_removal(member, reason)
        if self.ticks is not None:
            if member.listing.seat is not None:
                self.ticks[member.listing.seat] = None
            if not any(each.listing.stage >= Stage.LOADED for each in self.members):
                for each in self.members[:]:  # nobody is left who has the state
                    self.remove(each, Reason.CLOSED)
        if self.members:
            self._log_roster()

    def hear(self, member: Member, packet: Posts) -> None:
        """Log a member's new posts, and pass them on at once."""
        now, end = self.now, self.end
        if packet.stamp < member.stamp or member.origin + packet.read > end:
            return
        if packet.stamp > member.stamp:  # a replayed packet is no sign of life
            member.stamp, member.heard = packet.stamp, now
        member.read = max(member.read, member.origin + packet.read)
        if packet.first <= member.taken:
            for post in packet.items[member.taken - packet.first :]:
                if member.posts_left <= 0 or not self._take(member, post):
                    break
                member.taken += 1
                member.posts_left -= 1
        if self.end > end:
            for each in self.members:
                if each is not member:
                    self._send_entries(each)

    def sweep(self) -> None:
        """Repeat what is unread, move parcels along, and drop whoever is silent or slow."""
        now = self.now
        self._blame(min(now - self._swept, 0.25))
        self._swept = now
        for member in self.members[:]:
            if now - member.second >= 1:
                member.second = now
                member.posts_left, member.packets_left = _POSTS_A_SECOND, _PACKETS_A_SECOND
            if not member.chunks.waiting or member.chunks.delivered > member.delivered:
                member.delivered, member.last_delivery = member.chunks.delivered, now
            if self._is_lost(member):
                self.remove(member, Reason.GONE)
        for member in self.members:
            pause = _REPEAT_SECONDS if member.read < self.end else _GREETING_SECONDS
            if now - member.sent >= pause:
                self._send_entries(member)
            if not member.chunks.is_idle:
                member.chunks.pass_on(partial(self._forward, member))
                for data in member.chunks.packets(now):
                    self._send(data, member.address)
        unread = self.end - min([each.read for each in self.members], default=self.end)
        del self._log[: len(self._log) - unread]

    def _take(self, member: Member, post: Post) -> bool:
        """Act on a post, or return False if it cannot be taken yet."""
        listing = member.listing
        if isinstance(post, bytes):
            return self._take_move(member, post)
        if isinstance(post, Advance):
            self._advance(listing, post.stage)
        elif isinstance(post, Start):
            if member is self.members[0] and self.ticks is None:
                self._start(listing)
        else:
            post.member = listing.number
            self._append(post)
            if isinstance(post, Leave):
                self.remove(member, Reason.GONE)
                return False
        return True

    def _take_move(self, member: Member, move: bytes) -> bool:
        seat, ticks = member.listing.seat, self.ticks
        if seat is None or ticks is None or (tick := ticks[seat]) is None:
            return True
        for other in ticks:
            if other is not None and tick - other > _FURTHEST_AHEAD:
                return False
        ticks[seat], member.holding_up = tick + 1, 0
        if tick >= self._furthest:
            self._furthest = tick + 1
        self._append(bytes((seat,)) + move)
        return True

    def _advance(self, listing: Listing, stage: Stage) -> None:
        if stage != listing.stage + 1 or (stage > Stage.READY and self.ticks is None):
            return
        if stage == Stage.READY and self.ticks is not None:
            listing.earliest = self._furthest + 1
        elif stage == Stage.SEATED:
            if listing.seat is None or self.ticks is None:
                return
            if self.ticks[listing.seat] is None:
                self._furthest = self.ticks[listing.seat] = self._furthest + _SEATING_TICKS
        listing.stage = stage
        self._log_roster()

    def _start(self, host: Listing) -> None:
        self.ticks = [None] * self.seats
        for listing in (each.listing for each in self.members):
            if listing.seat is not None and listing.stage == Stage.READY:
                self.ticks[listing.seat] = 0
        host.stage = Stage.LOADED
        self._log_roster()

    def _log_roster(self) -> None:
        first = self.members[0].listing
        if self.ticks is None:
            first.stage = Stage.READY  # the others compare their games with its
        listings = [each.listing.__copy__() for each in self.members]  # type: ignore[attr-defined]
        self._append(Roster(self.code, listings, self.ticks and self.ticks[:]))

    def _append(self, entry: Entry) -> None:
        self._log.append(entry)
        self.end += 1

    def _send_entries(self, member: Member) -> None:
        start = len(self._log) - (self.end - member.read)
        echo = member.stamp + int((self.now - member.heard) * 1000)
        items = self._log[start : start + MOST_ITEMS]
        packet = Entries(member.token, echo, member.taken, member.read - member.origin, items)
        member.sent = self.now
        self._send(packets.fitted(packet), member.address)

    def _forward(self, sender: Member, chunk: Chunk) -> bool:
        for each in self.members:
            if each.listing.number == chunk.member:
                if len(each.chunks.waiting) >= 2 * WINDOW:
                    return False
                each.chunks.add(sender.listing.number, chunk.data, chunk.is_last)
        return True

    def _blame(self, seconds: float) -> None:
        """Count the time against the players who are last, if one who is further on is waiting."""
        if self.ticks is None:
            return
        seated = [
            (tick, each)
            for each in self.members
            if each.listing.seat is not None and (tick := self.ticks[each.listing.seat]) is not None
        ]
        last = min([tick for tick, _ in seated], default=0)
        if any(tick > last and self.now - each.heard < 0.5 for tick, each in seated):
            for tick, each in seated:
                each.holding_up += seconds if tick == last else 0

    def _is_lost(self, member: Member) -> bool:
        silence = self.now - member.heard
        return (
            min(silence, member.holding_up) > SILENT_PLAYER_SECONDS
            or max(member.holding_up, self.now - member.last_delivery) > _STUCK_SECONDS
            or silence > _SILENT_SECONDS
            or self.end - member.read > _LONGEST_BACKLOG
        )
