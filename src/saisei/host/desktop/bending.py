"""Plays a track whose pitch changes. The mixer has one rate, so it is fed a moment at a time."""

import threading

import numpy as np
import pygame

from saisei.host.desktop.decoding import Stereo

_FRAMES_A_PIECE = 2048  # 46 ms; one plays while the next waits
_PAUSE = 0.008  # seconds between looks at the queue


class Bender:
    """Set `rate` and `gains` at any time. It has a thread, so that a slow frame leaves no gap."""

    def __init__(self, channel: pygame.Channel, samples: Stereo, start: int, repeat: bool) -> None:
        self.rate, self.gains = 1.0, (0.0, 0.0)
        self._channel, self._samples, self._repeat = channel, samples, repeat
        self._place = float(start)
        self._last: tuple[float, tuple[float, float]] | None = None
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._feed, name="saisei-pitch", daemon=True)

    def start(self) -> None:
        """Take over the channel."""
        if (piece := self.next_piece()) is not None:
            self._channel.play(pygame.Sound(buffer=piece.data))
            self._thread.start()

    def stop(self) -> None:
        """Wait until it will not touch the channel again."""
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join()

    def next_piece(self) -> Stereo | None:
        """Return the next samples, which glide to the latest rate and gains, or None at the end."""
        samples, count, now = self._samples, len(self._samples), (self.rate, self.gains)
        if not count or (self._place >= count and not self._repeat):
            return None
        (rate, gains), self._last = self._last or now, now
        steps = np.linspace(rate, now[0], _FRAMES_A_PIECE)
        places = self._place + steps.cumsum() - steps
        self._place = places[-1] + steps[-1]
        frames, shares = places.astype(np.int64), (places % 1)[:, None]
        piece = samples[frames % count] * (1 - shares) + samples[(frames + 1) % count] * shares
        if not self._repeat:
            piece[frames >= count] = 0
        faded: Stereo = (piece * np.linspace(gains, now[1], _FRAMES_A_PIECE)).astype(np.int16)
        return faded

    def _feed(self) -> None:
        while not self._stopped.wait(_PAUSE) and pygame.mixer.get_init():
            if self._channel.get_queue() is None:
                if (piece := self.next_piece()) is None:
                    return
                self._channel.queue(pygame.Sound(buffer=piece.data))
