"""Who is tipping, and whether too fast. Nothing here is ever written down."""

import hmac
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from saisei.tipjar.items import TipJarError

TIPS_A_MINUTE = 60
MOST_READERS = 50_000
_MINUTE = 60.0


class Limiter:
    """A bucket for each reader, which holds a minute's tips and refills steadily."""

    def __init__(
        self, rate: int, most: int = MOST_READERS, clock: Callable[[], float] = time.monotonic
    ) -> None:
        if rate < 1:
            raise TipJarError("The rate is at least 1 tip a minute.")
        self.rate, self._most, self._clock = rate, most, clock
        self._salt = secrets.token_bytes(16)
        self._buckets: OrderedDict[bytes, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._buckets)

    def take(self, reader: str) -> float:
        """Count a tip and return 0, or return the seconds until one would be allowed."""
        key = self._key(reader)
        with self._lock:
            now = self._clock()
            left = self._left(key, now)
            self._buckets[key] = left - (left >= 1), now
            self._buckets.move_to_end(key)
            if len(self._buckets) > self._most:
                self._buckets.popitem(last=False)
        return self._seconds_to_refill(left)

    def delay(self, reader: str) -> float:
        """Return the seconds until a tip would be allowed, and count nothing."""
        with self._lock:
            return self._seconds_to_refill(self._left(self._key(reader), self._clock()))

    def _key(self, reader: str) -> bytes:
        return hmac.digest(self._salt, reader.encode(), "sha256")[:16]

    def _left(self, key: bytes, now: float) -> float:
        left, then = self._buckets.get(key, (self.rate, now))
        return min(self.rate, left + (now - then) * self.rate / _MINUTE)

    def _seconds_to_refill(self, left: float) -> float:
        return max(0.0, (1 - left) * _MINUTE / self.rate)


class Proxies:
    """The reverse proxies whose X-Forwarded-For is believed."""

    def __init__(self, declared: Iterable[str]) -> None:
        try:
            self._networks = [ip_network(each.strip(), strict=False) for each in declared]
        except ValueError as error:
            raise TipJarError(f"A proxy is given as 127.0.0.1 or 10.0.0.0/8: {error}.") from None

    def reader(self, peer: str, forwarded: str) -> str:
        """Name the nearest hop that is not ours. Anything before it is the reader's own claim."""
        address, hops = _address(peer), forwarded.split(",")
        while address and hops and any(address in each for each in self._networks):
            if not (earlier := _address(hops.pop())):
                break
            address = earlier
        if isinstance(address, IPv6Address):
            return address.packed[:8].hex()  # one subscriber holds a whole /64
        return str(address)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
