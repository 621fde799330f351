"""Shares work among threads that sleep between frames."""

import os
import sys
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread

from saisei.errors import BadInputError

MOST_THREADS = 8
_Shares = list[Callable[[], None]]
_Outcomes = SimpleQueue[BaseException | None]


def usable_cores() -> int:
    """Return how many cores this process may run on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def thread_count() -> int:
    """Return SAISEI_THREADS if it is set, or else the number of usable cores, up to a limit."""
    chosen = os.environ.get("SAISEI_THREADS")
    if chosen and not (chosen.isdecimal() and int(chosen) > 0):
        raise BadInputError(f"SAISEI_THREADS must be a whole number above 0, not {chosen!r}.")
    if sys.platform == "emscripten":  # where no thread can start
        return 1
    return min(int(chosen or usable_cores()), MOST_THREADS)


class _Pool:
    """Bare queues hand work over in a fraction of the time that an executor's futures take."""

    def __init__(self) -> None:
        self.forget_threads()

    def forget_threads(self) -> None:
        self.jobs: SimpleQueue[tuple[_Shares, _Outcomes]] = SimpleQueue()
        self.size = 0

    def grow(self, size: int) -> None:
        while self.size < size:
            Thread(target=self._serve, name="saisei-kernels", daemon=True).start()
            self.size += 1

    def _serve(self) -> None:
        while True:
            _attempt(*self.jobs.get())


def _attempt(waiting: _Shares, outcomes: _Outcomes) -> None:
    """Do the next share, unless other threads have taken them all."""
    try:
        work = waiting.pop()
    except IndexError:
        return
    outcome = None
    try:
        work()
    except BaseException as error:
        outcome = error
    del work  # before the caller goes on, since a view of a surface's pixels locks the surface
    outcomes.put(outcome)


_POOL = _Pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_POOL.forget_threads)  # a child has none of them


def share(work: Callable[[int], None], shares: int) -> None:
    """Call `work` with each number below `shares`, here and on the pool, and wait for them all.

    A share that no thread has begun when this one is free is done here, as cores may be busy.
    """
    if shares == 1:
        return work(0)
    _POOL.grow(shares - 1)
    outcomes: _Outcomes = SimpleQueue()
    waiting: _Shares = [partial(work, index) for index in range(shares - 1, 0, -1)]
    for _ in range(1, shares):
        _POOL.jobs.put((waiting, outcomes))
    try:
        work(0)
    finally:
        while waiting:
            _attempt(waiting, outcomes)
        errors = [outcomes.get() for _ in range(1, shares)]
    for error in errors:
        if error is not None:
            raise error
