"""What we need of SDL that pygame does not offer."""

import ctypes
import locale
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pygame

_HINTS = {
    "SDL_IME_SHOW_UI": "1",  # an input method shows its own list of candidates
    "SDL_WINDOWS_DPI_SCALING": "1",  # sizes are in points, as on macOS, and nothing is stretched
}
# Without these, a Linux desktop calls the game "__main__.py".
_NAMING = ("SDL_APP_NAME", "SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS")


@cache
def function(name: str) -> Any:
    """Return a function of the SDL that pygame has loaded, or None if it cannot be reached."""
    library = "SDL2.dll" if sys.platform == "win32" else sys.modules["pygame.base"].__file__
    try:
        return getattr(ctypes.CDLL(library), name)
    except (OSError, AttributeError):
        return None


def start_video(name: str) -> None:
    """Start SDL's video, with the hints that suit its driver. A player's own settings win."""
    for hint, value in (_HINTS | dict.fromkeys(_NAMING, name)).items():
        os.environ.setdefault(hint, value)
    with silenced():
        pygame.display.init()
    # On X11 the accelerated framebuffer may be software OpenGL, which costs most of a frame.
    # Cocoa and Wayland have no other kind.
    if set_hint := function("SDL_SetHint"):
        is_x11 = pygame.display.get_driver() == "x11"
        set_hint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0" if is_x11 else None)


@contextmanager
def silenced() -> Iterator[None]:
    """Discard what ALSA, Wayland and drivers write to standard error while SDL tries each."""
    try:
        kept = os.dup(2)
    except OSError:  # a program with no console
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def set_plain_title(window: pygame.Window) -> None:
    """Under a UTF-8 locale, SDL gives X11's older title a type that many programs cannot read."""
    if pygame.display.get_driver() == "x11" and (title := window.title).isascii():
        usual = locale.setlocale(locale.LC_CTYPE)
        locale.setlocale(locale.LC_CTYPE, "C")
        window.title = title
        locale.setlocale(locale.LC_CTYPE, usual)


def set_swap_interval() -> bool:
    """Have OpenGL show each frame between two refreshes. Say whether the driver agreed."""
    set_interval = function("SDL_GL_SetSwapInterval")
    return bool(set_interval) and set_interval(1) == 0


def window_details(window: pygame.Window) -> tuple[tuple[int, int], int]:
    """Return a window's size in real pixels, and its screen's refresh rate or 0."""
    find, measure = function("SDL_GetWindowFromID"), function("SDL_GL_GetDrawableSize")
    if not (find and measure):
        return window.size, 0
    find.restype = ctypes.c_void_p
    pointer, width, height = ctypes.c_void_p(find(window.id)), ctypes.c_int(), ctypes.c_int()
    measure(pointer, ctypes.byref(width), ctypes.byref(height))
    mode = (ctypes.c_int * 8)()  # SDL_DisplayMode: format, width, height, rate and a pointer
    function("SDL_GetCurrentDisplayMode")(function("SDL_GetWindowDisplayIndex")(pointer), mode)
    return (width.value, height.value), mode[3]


def wait_for_event(seconds: float) -> None:
    """Return when SDL's queue has an event, or after this long. The event stays in the queue."""
    # pygame.event.wait wakes every millisecond to poll, which costs more than running the game.
    if wait := function("SDL_WaitEventTimeout"):
        wait(None, max(1, int(seconds * 1000)))
    elif not pygame.event.peek():
        time.sleep(seconds)
