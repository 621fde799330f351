"""Draws swarms into a frame."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.kernels import threads
from saisei.render.images import Images
from saisei.render.software import blending, culling
from saisei.render.software.atlas import TILE, Atlas, cut, join
from saisei.sim.picture.draw_list import Bullets
from saisei.sim.picture.pictures import Look

Columns = list[Any]
# More tiles than this are drawn in several passes, which bounds the scratch memory.
_TILES_A_PASS = 1 << 20
# Below this many tiles, waking a thread costs more than it saves.
_TILES_A_THREAD = 1500
# With more of the frame than this for each tile, dealing the tiles into cells is not worth while.
_PIXELS_A_TILE = 800
_COLUMNS = attrgetter("x", "y", "vx", "vy", "look", "color", "life")


class BulletPainter:
    """Keeps the atlases and scratch arrays that swarms need."""

    def __init__(self, images: Images, thread_count: int | None = None) -> None:
        self.thread_count = thread_count or threads.thread_count()
        self._cut = lru_cache(512)(lambda look, zoom: cut(look, images, zoom))
        self._atlas = lru_cache(32)(self._join)
        self._scratch: list[_Scratch] = []

    def _join(self, looks: tuple[Look, ...], zoom: float) -> Atlas:
        return join([self._cut(look, zoom) for look in looks])

    def paint(
        self, layers: Sequence[Bullets], frame: NDArray[np.uint32], background: int | None = None
    ) -> None:
        """Draw into a frame of 0x00RRGGBB pixels, which has TILE spare columns at each side.

        The layers go from back to front, and share their looks, zoom and offset.
        With a `background`, nothing of the frame is read.
        """
        bullets, count = layers[0], sum(len(each.x) for each in layers)
        atlas = self._atlas(bullets.looks, round(bullets.zoom * 32) / 32)
        height, width = frame.shape[0], frame.shape[1] - 2 * TILE
        shares = max(1, min(self.thread_count, count * atlas.most_tiles // _TILES_A_THREAD, height))
        while len(self._scratch) < shares:
            self._scratch.append(_Scratch())
        passes = _passes(layers, max(1, _TILES_A_PASS // atlas.most_tiles))
        view = float(bullets.zoom), float(bullets.offset[0]), float(bullets.offset[1])

        def paint_stripe(index: int) -> None:
            top, scratch = height * index // shares, self._scratch[index]
            stripe = frame[top : height * (index + 1) // shares]
            for number, parts in enumerate(passes):
                showing = scratch.find(parts, atlas, (*view, width, top), len(stripe))
                color = -1 if number or background is None else background
                scratch.blend(showing, atlas, stripe, color)

        threads.share(paint_stripe, shares)


def _passes(layers: Sequence[Bullets], most: int) -> list[list[Columns]]:
    """Deal the bullets into passes of at most this many."""
    passes: list[list[Columns]] = [[]]
    room = most
    for layer in layers:
        for start in range(0, len(layer.x), most):
            part = [each[start : start + most] for each in _COLUMNS(layer)]
            if len(part[0]) > room:
                passes.append([])
                room = most
            passes[-1].append(part)
            room -= len(part[0])
    return passes


class _Scratch:
    """One thread's lists of tiles. They grow with what shows, not with the swarm."""

    def __init__(self) -> None:
        self.kept = np.empty((4 * culling.CHUNK, 2), np.int64)
        self.entries = np.empty(0, np.int64)
        self.culling_work, self.blending_work = culling.new_work(), blending.new_work()

    def find(self, parts: list[Columns], atlas: Atlas, view: tuple[float, ...], height: int) -> int:
        sprites = atlas.looks, atlas.sprites, atlas.masks, atlas.most_tiles, atlas.reach
        masks, count = culling.clear_cover(int(view[3]), height), 0
        for columns in reversed(parts):
            arrays = *masks, self.kept[count:], *self.culling_work
            found = culling.find_showing(*columns, *sprites, *view, *arrays)
            if found < 0:
                return self._find_with_more_room(parts, atlas, view, height)
            count += found
        return count

    def _find_with_more_room(
        self, parts: list[Columns], atlas: Atlas, view: tuple[float, ...], height: int
    ) -> int:
        """Make room for every tile, and then keep little more than was used."""
        most = sum(len(columns[0]) for columns in parts) * atlas.most_tiles
        self.kept = np.empty((most, 2), np.int64)
        count = self.find(parts, atlas, view, height)
        self.kept = self.kept[: count + count // 16 + culling.CHUNK * atlas.most_tiles].copy()
        return count

    def blend(self, count: int, atlas: Atlas, stripe: NDArray[np.uint32], color: int) -> None:
        if count * _PIXELS_A_TILE < stripe.size:
            if color >= 0:
                stripe.fill(color)
            return blending.blend_few(stripe, self.kept[:count], atlas.pixels)
        tiles = stripe, color, self.kept[:count]
        rest = blending.new_heads(*stripe.shape), atlas.pixels, *self.blending_work
        while needed := blending.blend_showing(*tiles, self.entries, *rest):
            self.entries = np.empty(needed + needed // 16, np.int64)
