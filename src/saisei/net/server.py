"""A relay on real sockets: UDP for desktops, and WebSocket for browsers, in one thread."""

import asyncio
import errno
import logging
import socket
import threading
import time
from contextlib import AsyncExitStack, suppress
from functools import cached_property
from importlib.util import find_spec
from ipaddress import ip_address
from itertools import count
from typing import Any

from saisei.errors import BadInputError
from saisei.net.addresses import LOOPBACK, Place
from saisei.net.links import resolved
from saisei.net.packets import LARGEST_PACKET
from saisei.net.relay import MOST_ROOMS, SWEEP_SECONDS, Relay
from saisei.net.room import Address

_MOST_AT_ONCE = 256  # packets, before browsers and the sweep have their turn
_MOST_UNSENT = 512 << 10  # bytes, past which a browser is a slow reader
_MOST_BROWSERS, _MOST_BROWSERS_EACH = 900, 32  # a process may usually open 1,024 files
_STRANGER_SECONDS = 10  # for which a browser may stay without being in a room
_LINGERING_SECONDS = 2
_QUIET = logging.Logger("saisei.relay", logging.CRITICAL)  # a stranger's bad handshake is no news


def speaks_websocket() -> bool:
    """Say whether the `net` extra is installed."""
    return find_spec("websockets") is not None


class Server:
    """It takes its ports at once. With `proxied_port`, WebSocket is there, on loopback alone."""

    def __init__(
        self,
        place: Place,
        *,
        only: str | None = None,
        most_rooms: int = MOST_ROOMS,
        proxied_port: int | None = None,
    ) -> None:
        self.relay = Relay(self._send, only=only, most_rooms=most_rooms)
        self._udp, self._tcp = _listening(place, proxied_port)
        self.place = place._replace(port=self._udp.getsockname()[1])
        self._browsers: dict[Address, Any] = {}
        self._numbers = count(1 << 16)  # past any UDP port
        self._stopping_at = float("inf")
        self._thread: threading.Thread | None = None

    @cached_property
    def own_address(self) -> str:
        """What others on its network can call this computer."""
        name = socket.gethostname()
        with suppress(OSError, UnicodeError):
            known = socket.gethostbyname_ex(name)[2]
            return next((each for each in known if not ip_address(each).is_loopback), name)
        return name

    def run(self) -> None:
        """Serve until `stop`, or Ctrl+C."""
        # Windows's usual loop cannot watch a socket of ours.
        with self._udp, self._tcp, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    def start(self) -> None:
        """Serve in the background."""
        self._thread = threading.Thread(target=self.run, name="saisei relay", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Give the members a moment to read the last moves, and close."""
        self._stopping_at = time.monotonic()
        if self._thread:
            self._thread.join(_LINGERING_SECONDS + 3)

    async def _serve(self) -> None:
        asyncio.get_running_loop().add_reader(self._udp, self._read_udp)
        async with AsyncExitStack() as stack:
            if speaks_websocket():
                await stack.enter_async_context(self._websocket_server())
            stack.callback(self.relay.close)
            while (late := time.monotonic() - self._stopping_at) < _LINGERING_SECONDS:
                if late > 0 and not self.relay.has_unread:
                    break
                self.relay.sweep(time.monotonic())
                await asyncio.sleep(SWEEP_SECONDS)

    def _read_udp(self) -> None:
        for _ in range(_MOST_AT_ONCE):
            try:
                data, address = self._udp.recvfrom(LARGEST_PACKET + 1)
            except BlockingIOError:
                return
            except OSError:
                continue  # Windows reports here that a packet was too large, or was refused
            self.relay.hear(data, address, time.monotonic())

    def _send(self, data: bytes, address: Address) -> None:
        if browser := self._browsers.get(address):
            from websockets.asyncio.server import broadcast

            if browser.transport.get_write_buffer_size() > _MOST_UNSENT:
                browser.transport.abort()
            else:
                broadcast([browser], data)  # which, unlike `send`, never waits
            return
        try:  # noqa: SIM105, since suppress would cost a tenth of the relay's time
            self._udp.sendto(data, address)
        except (OSError, OverflowError):
            pass  # it is one more lost packet

    def _websocket_server(self) -> Any:
        from websockets.asyncio.server import serve

        return serve(
            self._talk,
            sock=self._tcp,
            compression=None,
            max_size=LARGEST_PACKET,
            open_timeout=5,
            close_timeout=1,
            server_header=None,
            logger=_QUIET,
        )

    async def _talk(self, browser: Any) -> None:
        from websockets.exceptions import ConnectionClosed

        host = _host_of(browser)
        neighbours = sum(each[0] == host for each in self._browsers)
        if len(self._browsers) >= _MOST_BROWSERS or neighbours >= _MOST_BROWSERS_EACH:
            return
        address = (host, next(self._numbers))
        self._browsers[address] = browser
        try:
            with suppress(ConnectionClosed, TimeoutError):
                async with asyncio.timeout(_STRANGER_SECONDS) as limit:
                    async for data in browser:
                        if isinstance(data, bytes):
                            self.relay.hear(data, address, time.monotonic())
                        if address in self.relay.members:
                            limit.reschedule(asyncio.get_running_loop().time() + 60)
        finally:
            self.relay.forget(address)
            del self._browsers[address]


def _host_of(browser: Any) -> str:
    """Behind a proxy on this machine, a player's address is the last that the proxy names."""
    host = str(browser.remote_address[0])
    forwarded = ",".join(browser.request.headers.get_all("X-Forwarded-For"))
    with suppress(ValueError):
        if ip_address(host).is_loopback:
            return str(ip_address(forwarded.rpartition(",")[2].strip()))
    return host


def _listening(place: Place, proxied_port: int | None) -> tuple[socket.socket, socket.socket]:
    family, address = resolved(place.host, place.port)
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        udp.bind(address)
        udp.setblocking(False)
        with suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        if proxied_port is None:
            return udp, socket.create_server(udp.getsockname()[:2], family=family)
        place = Place(LOOPBACK, proxied_port)
        return udp, socket.create_server((place.host, place.port))
    except OSError as error:
        udp.close()
        if error.errno == errno.EADDRINUSE:
            message = f"Port {place.port} is taken. Close what uses it, or choose another."
        else:
            message = f"Nothing can listen at {place.relay}: {error.strerror}."
        raise BadInputError(message) from None
