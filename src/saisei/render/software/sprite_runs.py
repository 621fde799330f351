"""Hands each long run of sprites to a kernel, so that no Python runs for any one of them."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pygame

from saisei.assets.library import Library
from saisei.kernels import threads
from saisei.render.software.guarded import guarded
from saisei.render.software.painter import Painter, SwarmPainter
from saisei.render.software.sprite_atlas import ABSENT, AtlasFullError, SpriteAtlas
from saisei.sim.picture.draw_list import Art, Figures, Styled

_LONG_RUN = 64  # in a shorter one, blits are as quick
# Art that fills an atlas within this many runs changes too often to be worth copying. As many
# runs again are then blitted.
_SHORT_LIFE = 120
_ART, _X, _Y = map(itemgetter, range(3))


def _is_additive(art: Art) -> bool:
    return isinstance(art, Styled) and art.additive


class FramePainter(Painter):
    """Gives the pixels that `Painter` gives."""

    def __init__(
        self, assets: Library, pixel_art: bool, font: str | None, thread_count: int | None
    ) -> None:
        super().__init__(assets, pixel_art, font)
        self._thread_count = thread_count or threads.thread_count()
        self._atlas = SpriteAtlas(self.stamps.sprites, self._thread_count)
        self._age = 0  # of the atlas, in runs; negative while it rests

    def paint(self, commands: Sequence[Any], target: pygame.Surface, swarms: SwarmPainter) -> None:
        """Draw back to front."""
        if len(commands) < _LONG_RUN or target.get_flags() & pygame.SRCALPHA:
            return super().paint(commands, target, swarms)
        waiting: list[Any] = []
        for kind, alike in groupby(commands, type):
            start = len(waiting)
            waiting += alike
            if kind is tuple and len(waiting) - start >= _LONG_RUN:
                super().paint(waiting[:start], target, swarms)
                del waiting[:start]
                self._paint_run(waiting, target, swarms)
                waiting = []
        super().paint(waiting, target, swarms)

    def _new_layer(self, size: tuple[int, int]) -> pygame.Surface:
        return guarded(size, clear=True)

    def _paint_run(self, run: list[Any], target: pygame.Surface, swarms: SwarmPainter) -> None:
        numbers = self._numbers(map(_ART, run), len(run))
        if numbers is None or np.count_nonzero(numbers == ABSENT) * _LONG_RUN > len(run):
            return super().paint(run, target, swarms)
        xs, ys = (np.frombuffer(array("d", [*map(axis, run)])) for axis in (_X, _Y))
        start = 0
        for end in [*np.flatnonzero(numbers == ABSENT).tolist(), len(run)]:
            self._atlas.paint(numbers[start:end], xs[start:end], ys[start:end], target)
            super().paint(run[end : end + 1], target, swarms)
            start = end + 1

    def _figures(self, figures: Figures, target: pygame.Surface, swarms: SwarmPainter) -> None:
        known = None
        # On a clear layer, the kernel would add an additive sprite's alpha too.
        is_unfit = target.get_flags() & pygame.SRCALPHA and any(map(_is_additive, figures.arts))
        if len(figures.x) >= _LONG_RUN and not is_unfit:
            known = self._numbers(figures.arts, len(figures.arts))
        if known is None:
            return super()._figures(figures, target, swarms)
        numbers, start = known.take(figures.numbers), 0
        absent = np.flatnonzero(numbers == ABSENT).tolist() if ABSENT in known else []
        for end in [*absent, len(numbers)]:
            run = figures.part(slice(start, end))
            self._atlas.paint(numbers[start:end], run.x, run.y, target, run.tints)
            if end < len(numbers):
                super()._figures(figures.part(slice(end, end + 1)), target, swarms)
            start = end + 1

    def _numbers(self, arts: Iterable[Art], count: int) -> Any:
        """Return each art's number in the atlas, or None if the atlas cannot serve now."""
        self._age += 1
        if self._age <= 0:
            return None
        try:
            return np.fromiter(map(self._atlas.__getitem__, arts), np.int32, count)
        except AtlasFullError:
            self._atlas = SpriteAtlas(self.stamps.sprites, self._thread_count)
            self._age = -_SHORT_LIFE if self._age < _SHORT_LIFE else 0
            return None
