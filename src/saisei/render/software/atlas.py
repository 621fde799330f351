"""Cuts looks into the 16 × 16 tiles that the kernels draw."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from saisei.render.images import Images
from saisei.render.looks import ANGLES, Layers, look_layers
from saisei.sim.picture.pictures import Look

TILE = 16


class Cut(NamedTuple):
    """One look's tiles, for every direction in which it is drawn."""

    sprites: list[tuple[int, int, int, int]]  # tiles across and down, width and height
    pixels: NDArray[np.uint8]  # for each row of each tile: shade, plain and alpha, as BGRA
    masks: NDArray[np.uint16]  # for each tile: a bit for each pixel that shows, and that is opaque


class Atlas(NamedTuple):
    """A swarm's looks together."""

    looks: NDArray[np.uint32]  # first sprite, and how many directions
    sprites: NDArray[np.int32]  # first tile, tiles across and down, width and height
    pixels: NDArray[np.uint8]
    masks: NDArray[np.uint16]
    most_tiles: int
    reach: float


def _tiles(layers: Layers) -> NDArray[Any]:
    alpha = layers.shade[:, :, 3:] * np.array([1, 0, 1, 0], np.uint8)  # two 16-bit lanes a pixel
    planes = np.stack([layers.shade[:, :, [2, 1, 0, 3]], layers.plain[:, :, [2, 1, 0, 3]], alpha])
    planes = np.pad(planes, [(0, 0), *((0, -side % TILE) for side in alpha.shape[:2]), (0, 0)])
    grid = planes.reshape(3, planes.shape[1] // TILE, TILE, planes.shape[2] // TILE, TILE, 4)
    return grid.transpose(1, 3, 2, 0, 4, 5)


def cut(look: Look, images: Images, zoom: float) -> Cut:
    """Draw a look, and cut it up."""
    sprites, pieces = [], []
    for step in range(ANGLES if look.oriented else 1):
        layers = look_layers(look, images, zoom, step * 360 / ANGLES)
        tiles = _tiles(layers)
        sprites.append((tiles.shape[1], tiles.shape[0], *layers.shade.shape[1::-1]))
        pieces.append(tiles.reshape(-1, TILE, 3, TILE, 4))
    pixels = np.concatenate(pieces)
    flags = np.stack([pixels.any(axis=(2, 4)), pixels[:, :, 2, :, 0] == 255], axis=1)
    masks = np.packbits(flags, axis=-1, bitorder="little").view(np.uint16)
    return Cut(sprites, pixels.reshape(-1), masks.reshape(-1))


def join(cuts: list[Cut]) -> Atlas:
    """Put several looks in one set of arrays."""
    counts = np.array([len(each.sprites) for each in cuts])
    sizes = np.array([sprite for each in cuts for sprite in each.sprites])
    tiles = sizes[:, 0] * sizes[:, 1]
    return Atlas(
        looks=np.column_stack([counts.cumsum() - counts, counts]).astype(np.uint32),
        sprites=np.column_stack([tiles.cumsum() - tiles, sizes]).astype(np.int32),
        pixels=aligned(np.concatenate([each.pixels for each in cuts])),
        masks=np.concatenate([each.masks for each in cuts]),
        most_tiles=int(tiles.max()),
        reach=float(sizes[:, 2:].max()) / 2 + 1,
    )


def aligned(data: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Start on a cache line, so that no load of a row straddles two."""
    room = np.empty(len(data) + 64, np.uint8)
    start = -room.ctypes.data % 64
    room[start : start + len(data)] = data
    return room[start : start + len(data)]
