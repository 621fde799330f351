"""The loops of filters and layers, on premultiplied 0xAARRGGBB pixels.

Each works on a box of a picture: `pixels` starts at its corner, and its rows are `pitch` apart.
Threads share it by rows, from `first` to `last`. `opaque` says that the alpha is not to be read.
"""

from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float32s, Int32s, Uint8s, Uint16s, Uint32s

NORMAL, ADD, MULTIPLY = range(3)
_LARGEST = 1 << 20  # of a side, so that no product of two overflows
real, word, short, byte, at = np.float32, np.int32, np.uint16, np.uint8, np.uint64


def _require_rows(pixels: Any, pitch: int, width: int, first: int, last: int) -> None:
    require(0 < width <= pitch < _LARGEST and 0 <= first <= last < _LARGEST)
    require((last - 1) * pitch + width <= len(pixels))


@kernel("filters.shrink")
def shrink(
    pixels: Uint8s,
    pitch: int,
    width: int,
    height: int,
    first: int,
    last: int,
    block: int,
    threshold: int,
    gain: float,
    sums: Uint16s,
    small: Float32s,
) -> None:
    """Average blocks, less a threshold. The pitch is in bytes, and the rows are the small ones."""
    require(0 < block <= 256 and 0 < height < _LARGEST and 0 < width < _LARGEST)
    columns = (width + block - 1) // block
    _require_rows(pixels, pitch, 4 * width, 0, height)
    _require_rows(small, 4 * columns, 4 * columns, first, last)
    require(len(sums) >= 4 * columns * block)
    least, scale = byte(threshold), real(gain / (block * block))
    for row in range(first, last):
        for i in range(4 * width):
            sums[i] = 0
        for y in range(row * block, (row + 1) * block):
            line = pixels[min(y, height - 1) * pitch :]
            for i in range(4 * width):
                sums[i] += byte(max(line[i], least) - least)
        for i in range(at(4 * width), at(4 * columns * block)):
            sums[i] = sums[i - at(4)]
        target = small[4 * columns * row :]
        for column in range(columns):
            blue, green, red, alpha = word(0), word(0), word(0), word(0)
            for x in range(column * block, (column + 1) * block):
                blue, green = word(blue + sums[at(4 * x)]), word(green + sums[at(4 * x + 1)])
                red, alpha = word(red + sums[at(4 * x + 2)]), word(alpha + sums[at(4 * x + 3)])
            target[4 * column], target[4 * column + 1] = real(blue) * scale, real(green) * scale
            target[4 * column + 2], target[4 * column + 3] = real(red) * scale, real(alpha) * scale


def _add_pair(target: Any, one: Any, other: Any, weight: Any, count: int) -> None:
    for i in range(count):
        target[i] += (one[i] + other[i]) * weight


@kernel("filters.blur")
def blur(
    small: Float32s,
    columns: int,
    rows: int,
    first: int,
    last: int,
    weights: Float32s,
    line: Float32s,
    blurred: Float32s,
) -> None:
    """Blur down and then across. Past an edge, the edge goes on."""
    require(0 < columns < _LARGEST and last <= rows and len(weights) > 0)
    length, edge = 4 * columns, 4 * len(weights)
    _require_rows(small, length, length, 0, rows)
    _require_rows(blurred, length, length, first, last)
    require(len(line) >= length + 2 * edge)
    middle, own = line[edge:], weights[0]
    for row in range(first, last):
        source, target = small[row * length :], blurred[row * length :]
        for i in range(length):
            middle[i] = source[i] * own
        for step in range(1, len(weights)):
            above, below = max(row - step, 0) * length, min(row + step, rows - 1) * length
            _add_pair(middle, small[above:], small[below:], weights[step], length)
        for i in range(edge):
            line[i], middle[length + i] = middle[i & 3], middle[length - 4 + (i & 3)]
        for i in range(length):
            target[i] = middle[i] * own
        for step in range(1, len(weights)):
            _add_pair(target, line[edge - 4 * step :], middle[4 * step :], weights[step], length)


def _widen(source: Any, columns: int, block: int, scale: Any, alpha: Any, wide: Any) -> None:
    """Enlarge a row, in 16ths of a level. It starts half a block before the picture does."""
    for column in range(columns + 1):
        left, right = 4 * max(column - 1, 0), 4 * min(column, columns - 1)
        start, part = 4 * column * block, real(1 / block)
        for channel in range(4):
            factor = alpha if channel == 3 else scale
            value = source[at(left + channel)] * factor
            step = (source[at(right + channel)] * factor - value) * part
            value += step * real(0.5 if block > 1 else 1) + real(0.5)
            for x in range(block):
                wide[at(start + 4 * x + channel)] = word(value)
                value += step


@kernel("filters.enlarge")
def enlarge(
    pixels: Uint8s,
    pitch: int,
    width: int,
    first: int,
    last: int,
    blurred: Float32s,
    rows: int,
    block: int,
    strength: float,
    adding: bool,
    upper: Int32s,
    lower: Int32s,
) -> None:
    """Smooth the blocks back over the picture, or add them to it. The pitch is in bytes."""
    require(0 < block <= 256 and 0 < rows < _LARGEST and 0 < width < _LARGEST)
    columns, half = (width + block - 1) // block, block // 2
    _require_rows(pixels, pitch, 4 * width, first, last)
    _require_rows(blurred, 4 * columns, 4 * columns, 0, rows)
    require(min(len(upper), len(lower)) >= 4 * (columns + 1) * block and 0 <= strength <= 16)
    scale, alpha, kept = real(16 * strength), real(0 if adding else 16), byte(255 * adding)
    known = -2  # the row in `upper`
    for y in range(first, last):
        row = (y + half) // block - 1
        if row != known or y == first:
            if row == known + 1 and y != first:
                upper, lower = lower, upper
            else:
                source = blurred[4 * columns * min(max(row, 0), rows - 1) :]
                _widen(source, columns, block, scale, alpha, upper)
            _widen(
                blurred[4 * columns * min(row + 1, rows - 1) :], columns, block, scale, alpha, lower
            )
            known = row
        down = word((2 * ((y + half) % block) + 1) * 256 // block if block > 1 else 512)
        line, above, below = pixels[y * pitch :], upper[4 * half :], lower[4 * half :]
        for i in range(4 * width):
            mixed = word(word(above[i] << 9) + word(word(below[i] - above[i]) * down) + 4096)
            line[i] = min(word((mixed >> 13) + (line[i] & kept)), word(255))


def _channel(pixel: Any, shift: int) -> Any:
    return real(word(pixel >> shift & 255))


def _level(value: Any, most: Any) -> Any:
    return word(min(max(value, real(0)), most) + real(0.5))


@kernel("filters.grade")
def grade(
    pixels: Uint32s, pitch: int, width: int, first: int, last: int, opaque: bool, matrix: Float32s
) -> None:
    """Put each colour through three rows of four weights."""
    _require_rows(pixels, pitch, width, first, last)
    require(len(matrix) == 12)
    reds = matrix[0], matrix[1], matrix[2], matrix[3]
    greens = matrix[4], matrix[5], matrix[6], matrix[7]
    blues = matrix[8], matrix[9], matrix[10], matrix[11]
    least_alpha = real(255 * opaque)
    for y in range(first, last):
        line = pixels[y * pitch :]
        for x in range(width):
            pixel = line[x]
            alpha = max(_channel(pixel, 24), least_alpha)
            color = _channel(pixel, 16), _channel(pixel, 8), _channel(pixel, 0), alpha
            most = max(max(color[0], color[1]), max(color[2], alpha))
            red, green = _level(_dot(reds, color), most), _level(_dot(greens, color), most)
            line[x] = pixel & 0xFF000000 | red << 16 | green << 8 | _level(_dot(blues, color), most)


def _dot(weights: Any, color: Any) -> Any:
    return (
        weights[0] * color[0]
        + weights[1] * color[1]
        + weights[2] * color[2]
        + weights[3] * color[3]
    )


@kernel("filters.vignette")
def vignette(
    pixels: Uint32s,
    pitch: int,
    width: int,
    first: int,
    last: int,
    opaque: bool,
    across: Float32s,
    down: Float32s,
    ink: Float32s,
) -> None:
    """Mix in a colour, whose fourth number is its strength, where `across + down` passes 0."""
    _require_rows(pixels, pitch, width, first, last)
    require(len(across) >= width and len(down) >= last and len(ink) == 4)
    red, green, blue, strength = ink[0], ink[1], ink[2], ink[3]
    least_alpha, half = real(255 * opaque), real(0.5)
    for y in range(first, last):
        line, own = pixels[y * pitch :], down[y]
        for x in range(width):
            pixel, share = line[x], min(max(across[x] + own, real(0)), real(1))
            share = share * share * (real(3) - real(2) * share) * strength
            kept, added = real(1) - share, share * max(_channel(pixel, 24), least_alpha)
            high = word(_channel(pixel, 16) * kept + red * added + half)
            middle = word(_channel(pixel, 8) * kept + green * added + half)
            low = word(_channel(pixel, 0) * kept + blue * added + half)
            line[x] = pixel & 0xFF000000 | high << 16 | middle << 8 | low


def _laid(behind: Any, source: Any, shift: int, mode: int) -> Any:
    """Return one channel of a layer's pixel over another."""
    old, new = word(behind >> shift & 255), word(source >> shift & 255)
    factor = word(255) if mode == ADD else word(255 - word(source >> 24))
    if mode == MULTIPLY:
        factor, new = word(factor + new), word(0)
    if mode == ADD and shift == 24:
        new = word(0)
    product = word(word(old * factor) + 128)
    return min(word(new + word(word(product + (product >> 8)) >> 8)), word(255)) << shift


def _lay_row(line: Any, source: Any, width: int, mode: int) -> None:
    for x in range(width):
        old, new = line[x], source[x]
        low = _laid(old, new, 0, mode) | _laid(old, new, 8, mode)
        line[x] = (low | _laid(old, new, 16, mode) | _laid(old, new, 24, mode)) & 0xFFFFFFFF


@kernel("layers.lay")
def lay(
    pixels: Uint32s,
    pitch: int,
    width: int,
    first: int,
    last: int,
    layer: Uint32s,
    layer_pitch: int,
    mode: int,
) -> None:
    """Blend a layer over the picture. Unlike a blit, it keeps light that has no alpha."""
    _require_rows(pixels, pitch, width, first, last)
    _require_rows(layer, layer_pitch, width, first, last)
    for y in range(first, last):
        _lay_row(pixels[y * pitch :], layer[y * layer_pitch :], width, mode)


def _spaced(pixel: Any) -> Any:
    """Give each channel 16 bits, so that one product weighs all four."""
    return (at(pixel) | at(pixel) << at(24)) & at(0x00FF00FF00FF00FF)


def _between(one: Any, other: Any, share: Any) -> Any:
    total = one * (at(256) - share) + other * share + at(0x0080008000800080)
    return total >> at(8) & at(0x00FF00FF00FF00FF)


@kernel("layers.lay_turned")
def lay_turned(
    pixels: Uint32s,
    pitch: int,
    width: int,
    first: int,
    last: int,
    layer: Uint32s,
    layer_pitch: int,
    layer_width: int,
    layer_height: int,
    start_x: float,
    start_y: float,
    cosine: float,
    sine: float,
    smooth: bool,
    line: Uint32s,
) -> None:
    """Blend a turned layer over the picture, whose first pixel shows the layer's at the start."""
    _require_rows(pixels, pitch, width, first, last)
    _require_rows(layer, layer_pitch, layer_width, 0, layer_height)
    require(len(line) >= width and min(layer_width, layer_height) > 1)
    one, rounding = 1 << 24, 0 if smooth else 0.5
    step_x, step_y = int(cosine * one), int(-sine * one)
    for y in range(first, last):
        across = int((start_x + y * sine + rounding) * one)
        down = int((start_y + y * cosine + rounding) * one)
        for x in range(width):
            column = min(max(across >> 24, 0), layer_width - 2)
            place = min(max(down >> 24, 0), layer_height - 2) * layer_pitch + column
            if smooth:
                share, under = at(across >> 16 & 255), place + layer_pitch
                top = _between(_spaced(layer[at(place)]), _spaced(layer[at(place + 1)]), share)
                bottom = _between(_spaced(layer[at(under)]), _spaced(layer[at(under + 1)]), share)
                mixed = _between(top, bottom, at(down >> 16 & 255))
                line[x] = (mixed | mixed >> at(24)) & at(0xFFFFFFFF)
            else:
                line[x] = layer[at(place)]
            across, down = across + step_x, down + step_y
        _lay_row(pixels[y * pitch :], line, width, NORMAL)
