"""Proof that this reader has just tipped, which the thank-you page asks for.

With no cookie, the proof travels in the page's address. So it is bound to the reader and soon
expires, and a link that is shared claims nothing.
"""

import hmac
import re
import threading
from collections import OrderedDict
from typing import NamedTuple

from saisei.tipjar.limiter import MOST_READERS

LIFETIME = 600  # seconds
# On a slow link, a reader presses again before the first answer comes, and sees only the last.
SAME_BREATH = 10  # seconds
_RECEIPT = re.compile(r"([0-9]{1,12})\.([0-9]{1,12})\.[0-9a-f]{24}")


class Press(NamedTuple):
    """Who pressed which button."""

    reader: str
    browser: str
    key: str
    amount: int


class _Run(NamedTuple):
    first: int
    latest: int
    tips: int


class Receipts:
    """Counts the presses of one button in a row, and signs that count."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._runs: OrderedDict[str, _Run] = OrderedDict()
        self._lock = threading.Lock()

    def issue(self, press: Press, now: int) -> str:
        """Return the receipt for this tip and for those just before it."""
        name = self._signature(press)
        with self._lock:
            run = self._runs.pop(name, None)
            if run is None or now - run.latest > SAME_BREATH or now - run.first > LIFETIME // 2:
                run = _Run(now, now, 0)
            self._runs[name] = run = _Run(run.first, now, run.tips + 1)
            if len(self._runs) > MOST_READERS:
                self._runs.popitem(last=False)
        return self._receipt(press, run.first, run.tips)

    def tips(self, press: Press, receipt: str, now: int) -> int:
        """Return how many tips a receipt proves, which is 0 if it is stale or somebody else's."""
        match = _RECEIPT.fullmatch(receipt)
        if not match:
            return 0
        first, tips = int(match[1]), int(match[2])
        genuine = hmac.compare_digest(receipt, self._receipt(press, first, tips))
        if not genuine or now - first > LIFETIME:
            return 0
        # The two presses of a double click can be answered in either order.
        run = self._runs.get(self._signature(press))
        return max(tips, run.tips) if run and run.first == first else tips

    def _receipt(self, press: Press, first: int, tips: int) -> str:
        return f"{first}.{tips}.{self._signature(press, first, tips)}"

    def _signature(self, *facts: object) -> str:
        return hmac.digest(self._secret, ascii(facts).encode(), "sha256")[:12].hex()
