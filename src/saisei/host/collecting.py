"""Keeps Python's garbage collector from stopping the game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from saisei.sim.compile_watch import watchers


@contextmanager
def short_collections() -> Iterator[None]:
    """Have the collector pass over all that is loaded so far, and what each kernel loads later.

    Walking the libraries' objects, Numba's above all, would cost several frames each time.
    """
    gc.freeze()
    watchers["compiler_lock"].append(_after_a_kernel)
    try:
        yield
    finally:
        watchers["compiler_lock"].remove(_after_a_kernel)
        gc.unfreeze()


def _after_a_kernel(started: bool) -> None:
    if not started:
        gc.freeze()
