"""Ends the process when a tick takes too long, and leaves a note of where it was."""

import faulthandler
import signal
from time import perf_counter
from typing import IO

LOADING_SECONDS = 600  # for imports, which are slow but are not a hang


class Watchdog:
    """`faulthandler` keeps the time on a thread of its own, so it also ends a loop in C."""

    def __init__(self, dump: IO[bytes], timeout: float) -> None:
        self._dump, self._timeout, self._due = dump, timeout, 0.0
        signal.signal(signal.SIGSEGV, signal.SIG_DFL)  # pygame's handler would turn it into SIGABRT
        faulthandler.enable(dump)

    def feed(self) -> None:
        """Allow one more tick. Setting the timer starts a thread, so do that seldom."""
        if (now := perf_counter()) >= self._due:
            self._allow(self._timeout * 1.05)
            self._due = now + self._timeout * 0.05

    def allow_loading(self, seconds: float = LOADING_SECONDS) -> None:
        """Allow a long wait, until the next `feed`."""
        self._allow(max(seconds, self._timeout))
        self._due = 0

    def rest(self) -> None:
        """Allow any wait, until the next `feed`."""
        faulthandler.cancel_dump_traceback_later()
        self._due = 0

    def _allow(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, file=self._dump, exit=True)
