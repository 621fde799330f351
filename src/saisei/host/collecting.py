"""Keeps Python's garbage collector from stopping the game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def short_collections() -> Iterator[None]:
    """Have the collector pass over all that is loaded so far, which would cost it a frame."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
