"""A member's way to its relay: UDP on a desktop, and an imitation of a bad link."""

import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random

from saisei.errors import BadInputError
from saisei.net.addresses import Place
from saisei.net.connection import Link
from saisei.net.packets import LARGEST_PACKET

_MOST_AT_ONCE = 1000  # packets, so that a flood cannot hold up a frame


def resolved(host: str, port: int) -> tuple[socket.AddressFamily, tuple[str, int]]:
    """Look a name up. IPv4 comes first, since that is what a relay listens on by default."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM)
    except (OSError, UnicodeError):
        raise BadInputError(f"No computer is called {host!r}. Check the address.") from None
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, address  # type: ignore[return-value]


class UdpLink:
    """A connected socket, so that the system drops what comes from any other address."""

    def __init__(self, place: Place) -> None:
        family, address = resolved(place.host, place.port)
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        try:
            self._socket.connect(address)
        except OSError as error:
            self.close()
            raise BadInputError(f"{place.relay} cannot be reached: {error.strerror}.") from None

    def send(self, data: bytes) -> None:
        with suppress(OSError):  # it is one more lost packet
            self._socket.send(data)

    def receive(self) -> list[bytes]:
        found = []
        with suppress(OSError):
            for _ in range(_MOST_AT_ONCE):
                found.append(self._socket.recv(LARGEST_PACKET + 1))
        return found

    def close(self) -> None:
        self._socket.close()


class BadLink:
    """Adds `lag` seconds to a link's round trip, and loses a share of its packets each way."""

    def __init__(self, link: Link, lag: float, loss: float, clock: Callable[[], float]) -> None:
        self._link, self._delay, self._loss, self._clock = link, lag / 2, loss, clock
        self._random = Random()
        self._outward: deque[tuple[float, bytes]] = deque()
        self._inward: deque[tuple[float, bytes]] = deque()

    def send(self, data: bytes) -> None:
        for each in self._through(self._outward, [data]):
            self._link.send(each)

    def receive(self) -> list[bytes]:
        for each in self._through(self._outward, []):
            self._link.send(each)
        return self._through(self._inward, self._link.receive())

    def close(self) -> None:
        self._link.close()

    def _through(self, queue: deque[tuple[float, bytes]], new: list[bytes]) -> list[bytes]:
        now, due = self._clock(), []
        queue += ((now + self._delay, n) for n in new if self._random.random() >= self._loss)
        while queue and queue[0][0] <= now:
            due.append(queue.popleft()[1])
        return due
