"""Shares work among threads that sleep between frames."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache

from saisei.errors import BadInputError

MOST_THREADS = 8


def usable_cores() -> int:
    """Return how many cores this process may run on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def thread_count() -> int:
    """Return SAISEI_THREADS if it is set, or else the number of usable cores, up to a limit."""
    chosen = os.environ.get("SAISEI_THREADS")
    if chosen and not (chosen.isdecimal() and int(chosen) > 0):
        raise BadInputError(f"SAISEI_THREADS must be a whole number above 0, not {chosen!r}.")
    return min(int(chosen or usable_cores()), MOST_THREADS)


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MOST_THREADS - 1, "saisei-draw")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child has none of the threads


def share(work: Callable[[int], None], shares: int) -> None:
    """Call `work(0)` here and the other shares on the pool, and wait for them all."""
    others = [_pool().submit(work, index) for index in range(1, shares)]
    try:
        work(0)
    finally:
        wait(others)
    for each in others:
        each.result()
