"""Carries chunks over one lossy link, in order, for what is too large to repeat in each packet."""

from collections import deque
from collections.abc import Callable
from itertools import islice

from saisei.net.packets import WINDOW, Chunk, Receipt, encode

_RESEND_SECONDS = 0.3
_BURST = 32  # chunks at a time, which a router's queue can hold


class Chunks:
    """One end, in both directions."""

    def __init__(self, token: bytes) -> None:
        self.token = token
        self.waiting: deque[Chunk] = deque()  # until the other end has taken them
        self.delivered = 0
        self._due: dict[int, float] = {}
        self._arrived: dict[int, Chunk] = {}
        self._taken = 0
        self._owes_receipt = False

    def add(self, member: int, data: bytes, is_last: bool) -> None:
        """Queue a chunk."""
        index = self.delivered + len(self.waiting)
        self.waiting.append(Chunk(self.token, index, member, is_last, data))

    def hear(self, packet: Chunk | Receipt) -> None:
        """Take the other end's packet."""
        if isinstance(packet, Chunk):
            self._owes_receipt = True
            if 0 <= packet.index - self._taken < WINDOW:
                self._arrived[packet.index] = packet
        elif 0 <= packet.taken - self.delivered <= len(self._due):
            while self.delivered < packet.taken:
                del self._due[self.waiting.popleft().index]
                self.delivered += 1
            bits = int.from_bytes(packet.also, "little")
            for index in self._due:
                # The first is always repeated, since only that makes a lost receipt come again.
                if index > packet.taken and bits >> (index - packet.taken) & 1:
                    self._due[index] = float("inf")
                elif index == packet.taken and self._due[index] == float("inf"):
                    self._due[index] = 0

    def pass_on(self, accept: Callable[[Chunk], bool]) -> None:
        """Offer the chunks that have arrived, in order, until one is declined."""
        while (chunk := self._arrived.get(self._taken)) and accept(chunk):
            del self._arrived[self._taken]
            self._taken += 1
            self._owes_receipt = True

    @property
    def is_idle(self) -> bool:
        return not (self.waiting or self._arrived or self._owes_receipt)

    def packets(self, now: float) -> list[bytes]:
        """Return what to send now."""
        found = []
        if self._owes_receipt:
            self._owes_receipt = False
            bits = sum(1 << (index - self._taken) for index in self._arrived)
            also = bits.to_bytes(WINDOW // 8, "little")
            found.append(encode(Receipt(self.token, self._taken, also)))
        for chunk in islice(self.waiting, WINDOW):
            if len(found) < _BURST and self._due.get(chunk.index, now) <= now:
                self._due[chunk.index] = now + _RESEND_SECONDS
                found.append(encode(chunk))
        return found
