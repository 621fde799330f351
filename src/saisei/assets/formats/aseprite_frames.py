"""Flattens the layers of an Aseprite file into one frame's pixels."""

import zlib
from typing import Any

import numpy as np

from saisei.assets.formats.aseprite import MOST_PIXELS, Cel, Layer, Sprite
from saisei.assets.formats.blend_modes import blend
from saisei.assets.formats.common import FormatError, Pixels, overlap

MOST_BLENDED = 1 << 29  # pixels in all of one frame's cels


def frame_of(sprite: Sprite, frame: int) -> Pixels:
    """Return a frame as Aseprite would export it."""
    cels = sprite.cels[frame].values()
    if sum(each.width * each.height for each in cels) > MOST_BLENDED:
        raise FormatError(f"frame {frame} has over {MOST_BLENDED:,} pixels in its layers")
    return _flattened(sprite, frame, range(len(sprite.layers)))


def _flattened(sprite: Sprite, frame: int, numbers: range) -> Pixels:
    cels, layers = sprite.cels[frame], sprite.layers
    shown: list[tuple[int, int, int, range]] = []  # its order, its layer, and a group's members
    number = numbers.start
    while number < numbers.stop:
        layer, end = layers[number], number + 1
        if layer.is_group and (sprite.composes_groups or not layer.shown):
            while end < numbers.stop and layers[end].depth > layer.depth:
                end += 1
        members = range(number + 1, end)
        if layer.shown and any(each in cels for each in range(number, end)):
            lift = cels[number].lift if number in cels else 0
            shown.append((number + lift, lift, number, members))
        number = end
    picture = np.zeros((sprite.height, sprite.width, 4), np.uint8)
    for _, _, number, members in sorted(shown, key=lambda each: each[:3]):
        layer = layers[number]
        if layer.is_group:
            blend(picture, _flattened(sprite, frame, members), layer.blend_mode, layer.opacity)
        else:
            cel = cels[number]
            parts = overlap(picture, cel.x, cel.y, _cel_pixels(sprite, frame, layer, cel))
            blend(*parts, layer.blend_mode, layer.opacity * cel.opacity)
    return picture


def _unpacked(data: memoryview, size: int, compressed: bool = True) -> bytes:
    try:
        found = zlib.decompressobj().decompress(data, size + 1) if compressed else bytes(data)
    except zlib.error as error:
        raise FormatError(f"its pixels are damaged ({error})") from None
    if len(found) < size:
        raise FormatError("its pixels are cut short")
    return found[:size]


def _colors(sprite: Sprite, frame: int, layer: Layer, data: bytes) -> Pixels:
    """Return a row of RGBA for each pixel."""
    stored = np.frombuffer(data, np.uint8).reshape(-1, sprite.pixel_bytes)
    if sprite.pixel_bytes == 4:
        return stored
    if sprite.pixel_bytes == 2:
        return stored[:, [0, 0, 0, 1]]
    palette = np.frombuffer(sprite.palettes[frame], np.uint8).reshape(256, 4).copy()
    if not layer.is_background:
        palette[sprite.clear_index] = 0
    return palette[stored[:, 0]]


def _cel_pixels(sprite: Sprite, frame: int, layer: Layer, cel: Cel) -> Pixels:
    if cel.tile_masks:
        return _tiled(sprite, frame, layer, cel)
    data = _unpacked(cel.data, cel.width * cel.height * sprite.pixel_bytes, cel.compressed)
    return _colors(sprite, frame, layer, data).reshape(cel.height, cel.width, 4)


def _tiled(sprite: Sprite, frame: int, layer: Layer, cel: Cel) -> Pixels:
    tileset = sprite.tilesets.get(-1 if layer.tileset is None else layer.tileset)
    if not tileset or tileset.data is None:
        raise FormatError(f"the tiles of layer {layer.name!r} are not in the file")
    count, width, height, data = tileset.tiles, tileset.width, tileset.height, tileset.data
    if cel.width * width * cel.height * height > MOST_PIXELS:
        raise FormatError(f"layer {layer.name!r} has over {MOST_PIXELS:,} pixels, the limit")
    bits, number_mask, across_mask, down_mask, diagonal_mask = cel.tile_masks
    stored = _unpacked(cel.data, cel.width * cel.height * bits // 8)
    cells: Any = np.frombuffer(stored, f"<u{bits // 8}").astype(np.uint32)
    colors = _colors(
        sprite, frame, layer, _unpacked(data, count * width * height * sprite.pixel_bytes)
    )
    blank = np.zeros((1, height, width, 4), np.uint8)
    tiles = np.concatenate([colors.reshape(count, height, width, 4), blank])
    placed = tiles[np.minimum(cells & number_mask, count).astype(np.intp)]
    if width == height:
        chosen = cells & diagonal_mask != 0
        placed[chosen] = placed[chosen].swapaxes(1, 2)
    for mask, axis in ((across_mask, 2), (down_mask, 1)):
        chosen = cells & mask != 0
        placed[chosen] = np.flip(placed[chosen], axis)
    rows: Pixels = placed.reshape(cel.height, cel.width, height, width, 4).swapaxes(1, 2)
    return rows.reshape(cel.height * height, cel.width * width, 4)
