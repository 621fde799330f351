"""A relay's door: who may come in, to which room, and how often they may try."""

import hmac
import secrets
from collections import Counter, OrderedDict
from ipaddress import IPv6Address

from saisei.net import packets
from saisei.net.codes import new_code
from saisei.net.packets import (
    LONGEST_NAME,
    MOST_MEMBERS,
    Challenge,
    Hello,
    Packet,
    Posts,
    Reason,
    Refusal,
    printable,
)
from saisei.net.room import Address, Member, Room, Send

SWEEP_SECONDS = 0.02
MOST_ROOMS = 500
MOST_ROOMS_EACH = 16  # made from one address
TRIES, SECONDS_A_TRY = 30, 2  # an address may try this many codes at once, and then one so often
_COOKIE_SECONDS = 30
_MOST_REMEMBERED = 20_000


class Relay:
    """Give it each packet, and call `sweep` often. With `only`, it has that room and no other."""

    def __init__(
        self, send: Send, *, only: str | None = None, most_rooms: int = MOST_ROOMS
    ) -> None:
        self.rooms: dict[str, Room] = {}
        self.members: dict[Address, Member] = {}
        self._send, self._only, self._most_rooms = send, only, most_rooms
        self._secret = secrets.token_bytes(32)
        self._makers: dict[str, str] = {}
        self._rooms_made: Counter[str] = Counter()
        self._rested: OrderedDict[str, float] = OrderedDict()  # when each has all its tries again
        self._refused: OrderedDict[bytes, Reason] = OrderedDict()  # so that a token works once

    def hear(self, data: bytes, address: Address, now: float) -> None:
        """Take anybody's bytes."""
        packet, member = packets.read_at_relay(data), self.members.get(address)
        if packet is None:
            return
        if member and member.token == packet.token:
            member.room.now = now
            member.packets_left -= 1
            if member.packets_left < 0 or isinstance(packet, Hello):
                return
            if isinstance(packet, Posts):
                member.room.hear(member, packet)
            else:
                member.chunks.hear(packet)
            return
        answer = self._answer(packet, address, now)
        # The address may be forged, so its owner must get no more than the forger sent.
        if answer and len(reply := packets.encode(answer)) <= len(data):
            self._send(reply, address)

    def sweep(self, now: float) -> None:
        """Do what is due. Call this every `SWEEP_SECONDS`."""
        for room in [*self.rooms.values()]:
            room.now = now
            room.sweep()

    def forget(self, address: Address) -> None:
        """Note that a connection has closed."""
        if member := self.members.get(address):
            member.room.remove(member, Reason.GONE)

    @property
    def has_unread(self) -> bool:
        return any(n.read < n.room.end or n.chunks.waiting for n in self.members.values())

    def close(self) -> None:
        """Tell every member that it is over."""
        for address, member in self.members.items():
            for _ in range(5):  # nobody will be here to say it again
                self._send(packets.encode(Refusal(member.token, Reason.CLOSED)), address)

    def _answer(self, packet: Packet, address: Address, now: float) -> Packet | None:
        token = packet.token
        if token in self._refused or not isinstance(packet, Hello):
            return Refusal(token, self._refused.get(token, Reason.GONE))
        if packet.protocol != packets.PROTOCOL:
            return Refusal(token, Reason.OTHER_PROTOCOL)
        period = int(now // _COOKIE_SECONDS)
        cookies = [self._cookie(token, address, each) for each in (period, period - 1)]
        if not any(hmac.compare_digest(packet.cookie, each) for each in cookies):
            return Challenge(token, cookies[0])
        self.forget(address)
        reason = self._admit(packet, address, now)
        if reason is None:
            return None
        self._remember(token, reason)
        return Refusal(token, reason)

    def _cookie(self, token: bytes, address: Address, period: int) -> bytes:
        return hmac.digest(self._secret, repr((token, address, period)).encode(), "sha256")[:16]

    def _admit(self, hello: Hello, address: Address, now: float) -> Reason | None:
        origin = _origin(address[0])
        rested = max(self._rested.get(origin, now), now)
        if rested - now > (TRIES - 1) * SECONDS_A_TRY:
            return Reason.TOO_MANY_TRIES
        code = hello.code.upper() if hello.code is not None else self._unused_code()
        room, seat = self.rooms.get(code), hello.seat
        if room and seat is not None and not room.free_seats() and _has_silent_player(room, now):
            return None  # this may be that player, back again. It will repeat its hello
        self._rested.pop(origin, None)
        self._rested[origin] = rested + SECONDS_A_TRY
        if len(self._rested) > _MOST_REMEMBERED:
            self._rested.popitem(last=False)
        if room is None:
            if reason := self._why_no_room(code, hello, origin):
                return reason
            room = self.rooms[code] = Room(code, hello.seats, now, self._send, self._removed)
            self._makers[code] = origin
            self._rooms_made[origin] += 1
        free = room.free_seats()
        if seat is not None and not free:
            return Reason.NO_SEAT
        if seat is None and len(room.members) + len(free) >= MOST_MEMBERS:
            return Reason.FULL
        room.now, name = now, printable(hello.name, LONGEST_NAME)
        seat = seat if seat is None or seat in free else free[0]
        self.members[address] = room.admit(address, hello.token, name, seat)
        return None

    def _why_no_room(self, code: str, hello: Hello, origin: str) -> Reason | None:
        if not code and self._only != "":
            return Reason.NEEDS_CODE
        if not hello.creates or self._only not in (None, code):
            return Reason.NO_ROOM
        if len(self.rooms) >= self._most_rooms or self._rooms_made[origin] >= MOST_ROOMS_EACH:
            return Reason.BUSY
        return None

    def _unused_code(self) -> str:
        while (code := new_code()) in self.rooms:
            pass
        return code

    def _removed(self, member: Member, reason: Reason) -> None:
        del self.members[member.address]
        self._remember(member.token, reason)
        self._send(packets.encode(Refusal(member.token, reason)), member.address)
        if not member.room.members:
            del self.rooms[member.room.code]
            self._rooms_made -= Counter([self._makers.pop(member.room.code)])

    def _remember(self, token: bytes, reason: Reason) -> None:
        self._refused[token] = reason
        if len(self._refused) > _MOST_REMEMBERED:
            self._refused.popitem(last=False)


def _has_silent_player(room: Room, now: float) -> bool:
    return any(each.holding_up and now - each.heard > 0.25 for each in room.members)


def _origin(host: str) -> str:
    """Return what limits are counted by. With IPv6, one household has a whole /64."""
    if ":" not in host:
        return host
    address = IPv6Address(host.partition("%")[0])
    return str(address.ipv4_mapped or address.packed[:8].hex())
