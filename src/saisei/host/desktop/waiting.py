"""Sleeps until an event arrives."""

import ctypes
import sys
import time
from collections.abc import Callable
from functools import cache

import pygame


@cache
def _sdl_wait() -> Callable[[None, int], int] | None:
    # pygame.event.wait wakes every millisecond to poll, which costs more than running the game.
    library = "SDL2.dll" if sys.platform == "win32" else sys.modules["pygame.base"].__file__
    try:
        return ctypes.CDLL(library).SDL_WaitEventTimeout
    except (OSError, AttributeError):
        return None


def wait_for_event(seconds: float) -> None:
    """Return when SDL's queue has an event, or after this long. The event stays in the queue."""
    if wait := _sdl_wait():
        wait(None, max(1, int(seconds * 1000)))
    elif not pygame.event.peek():
        time.sleep(seconds)
