"""The window that a built game shows while it compiles. It is another process, so it can move."""

import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from math import inf
from pathlib import Path

ARGUMENT = "--show-splash"
SIZE, BAR = (480, 220), (60, 170, 360, 4)
BACKGROUND, TRACK, ACCENT = "#11142a", "#2a3054", "#8fe9ff"
_PATIENCE_SECONDS = 0.2  # a window that only flashed would be worse than a stutter
_LINGERING_SECONDS = 0.7  # kernels come one after another


class Splash:
    """A watcher of compiling, in the game's process."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def __call__(self, started: bool) -> None:
        with suppress(OSError):  # the game matters more
            if started and (not self._process or self._process.poll() is not None):
                command = [sys.executable, ARGUMENT]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0)
            if self._process and self._process.stdin:
                self._process.stdin.write(b"1" if started else b"0")


def show(title: str, picture: Path) -> None:
    """Stay open while the game says that it is compiling, or until it ends."""
    import pygame

    from saisei.host.desktop.window import has_display

    if not has_display():
        return
    news: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(news,), daemon=True).start()
    image, bar, window = pygame.image.load(picture), pygame.Rect(BAR), None
    born, until = time.monotonic(), inf
    while (now := time.monotonic()) < until:
        if not window and until == inf and now - born > _PATIENCE_SECONDS:
            window = pygame.Window(f"Preparing {title}", SIZE, borderless=True, always_on_top=True)
        if window:
            pygame.event.clear()
            screen, sweep = window.get_surface(), now % 1.6 / 1.6 * (bar.width + 90) - 90
            screen.blit(image)
            screen.fill(ACCENT, bar.clip(bar.x + sweep, bar.y, 90, bar.height))
            window.flip()
        with suppress(queue.Empty):
            until = {b"1": inf, b"0": _LINGERING_SECONDS, b"": 0}[news.get(timeout=1 / 30)] + now


def _listen(news: "queue.SimpleQueue[bytes]") -> None:
    with open(0, "rb", buffering=0) as pipe:
        while byte := pipe.read(1):
            news.put(byte)
    news.put(b"")
