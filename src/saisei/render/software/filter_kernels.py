"""The loops of filters and layers, on premultiplied 0xAARRGGBB pixels.

Each works on a box of a picture: `pixels` starts at its corner, and its rows are `pitch` apart.
Threads share it by rows, from `first` to `last`. `opaque` says that the alpha is not to be read.
"""

from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float32s, Uint8s, Uint16s, Uint32s

NORMAL, ADD, MULTIPLY = range(3)
_PATCH = 64
TURNING_WORK = 4 * _PATCH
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
    with_alpha: bool,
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
        if block == 1:
            for i in range(4 * columns):
                target[i] = real(sums[i]) * scale
        elif block == 2:  # a known count of steps is unrolled
            _sum_across(sums, columns, 2, scale, target)
        elif block == 4:
            _sum_across(sums, columns, 4, scale, target)
        else:
            _sum_across(sums, columns, block, scale, target)
        if not with_alpha:
            for column in range(columns):
                target[4 * column + 3] = 0


def _sum_across(sums: Any, columns: int, block: int, scale: Any, target: Any) -> None:
    for column in range(columns):
        for channel in range(4):
            total = word(0)
            for x in range(block):
                total = word(total + sums[at(4 * (column * block + x) + channel)])
            target[at(4 * column + channel)] = real(total) * scale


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


def _fixed(value: Any) -> Any:
    """Return a level in 256ths."""
    return word(min(max(value, real(0)), real(255)) * real(256))


def _widen(source: Any, columns: int, shift: int, lanes: Any, wide: Any) -> None:
    """Enlarge a row, from half a block before the picture. `wide` is `lanes`, four at a time."""
    if shift == 0:
        for i in range(4 * columns):
            lanes[i] = _fixed(source[i])
        return
    # Whole steps, of which there are two a pixel, so that no channel borrows from its neighbour.
    block, left = 1 << shift, np.int64(0)
    for column in range(columns + 1):
        start, right = 4 * min(column, columns - 1), np.int64(0)
        for channel in range(4):
            right |= np.int64(_fixed(source[at(start + channel)]) >> (shift + 1)) << (16 * channel)
        left = left if column else right
        value, step = (left << (shift + 1)) + right - left, 2 * (right - left)
        for x in range(column * block, (column + 1) * block):
            wide[at(x)] = value
            value += step
        left = right


@kernel("filters.enlarge")
def enlarge(
    pixels: Uint8s,
    pitch: int,
    width: int,
    first: int,
    last: int,
    blurred: Float32s,
    rows: int,
    shift: int,
    glow: int,
    lanes: Uint16s,
) -> None:
    """Smooth blocks of `1 << shift` back over the picture. The pitch is in bytes.

    With a `glow`, in 256ths, they are screened onto it instead.
    """
    require(0 <= shift <= 8 and 0 < rows < _LARGEST and 0 < width < _LARGEST and 0 <= glow <= 4096)
    block = 1 << shift
    columns, half = (width + block - 1) >> shift, block // 2
    length = 4 * (columns + 1) * block
    _require_rows(pixels, pitch, 4 * width, first, last)
    _require_rows(blurred, 4 * columns, 4 * columns, 0, rows)
    require(len(lanes) >= 3 * length)
    known = -3  # the row above. Each row is kept in the part of `lanes` for its parity
    mixed = lanes[2 * length :]
    for y in range(first, last):
        row = ((y + half) >> shift) - 1
        for fresh in range(max(row, known + 2), row + 2):
            source = blurred[4 * columns * min(max(fresh, 0), rows - 1) :]
            part = lanes[(fresh & 1) * length : (fresh & 1) * length + length]
            _widen(source, columns, shift, part, part.view(np.int64))
        known = row
        down = short((2 * ((y + half) % block) + 1) * 32768 // block if shift else 65535)
        up, line = short(65535 - down), pixels[y * pitch :]
        above, below = (
            lanes[(row & 1) * length + 4 * half :],
            lanes[(~row & 1) * length + 4 * half :],
        )
        for i in range(4 * width):
            mixed[i] = _high(above[i], up) + _high(below[i], down)
        if glow:
            _screen(line, mixed, 4 * width, short(min(glow * 16, 65535)))
        else:
            for i in range(4 * width):
                line[i] = short(mixed[i] + 128) >> 8


def _high(one: Any, other: Any) -> Any:
    """Return the high half of a product, which is one step in 16-bit vector code."""
    return short(np.uint32(np.uint32(one) * np.uint32(other)) >> 16)


def _screen(line: Any, light: Any, count: int, strength: Any) -> None:
    """Add light to the room that each channel has left, so that bright colours keep their hue."""
    for i in range(count):
        added = short(min(_high(light[i], strength), short(4080)) << 4)
        room = short(short(255 - line[i]) * 257)
        line[i] += short(_high(added, room) + 128) >> 8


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
    level = min(word(new + word(word(product + (product >> 8)) >> 8)), word(255))
    return np.uint32(np.uint32(level) << shift)


def _lay_row(line: Any, source: Any, width: int, mode: int) -> None:
    for x in range(width):
        old, new = line[x], source[x]
        low = _laid(old, new, 0, mode) | _laid(old, new, 8, mode)
        line[x] = low | _laid(old, new, 16, mode) | _laid(old, new, 24, mode)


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


def _between(one: Any, other: Any, share: Any) -> Any:
    """Mix two pixels, two channels at a time. The share is in 256ths."""
    pair, half, rest = np.uint32(0x00FF00FF), np.uint32(0x00800080), np.uint32(256 - share)
    even = np.uint32((one & pair) * rest + (other & pair) * share + half)
    high, other_high = np.uint32(one >> 8 & pair), np.uint32(other >> 8 & pair)
    odd = np.uint32(high * rest + other_high * share + half)
    return np.uint32(even >> 8 & pair | odd & 0xFF00FF00)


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
    work: Uint32s,
) -> None:
    """Blend a turned layer over the picture, whose first pixel shows the layer's at the start."""
    _require_rows(pixels, pitch, width, first, last)
    _require_rows(layer, layer_pitch, layer_width, 0, layer_height)
    require(len(work) >= TURNING_WORK and min(layer_width, layer_height) > 1)
    one, rounding = 1 << 24, 0 if smooth else 0.5
    step_x, step_y = int(cosine * one), int(-sine * one)
    # In patches, since a whole row would cross more of the layer than the cache holds.
    for top in range(first, last, _PATCH):
        for left in range(0, width, _PATCH):
            count = min(_PATCH, width - left)
            for y in range(top, min(top + _PATCH, last)):
                across = int((start_x + y * sine + rounding) * one) + left * step_x
                down = int((start_y + y * cosine + rounding) * one) + left * step_y
                for x in range(count):
                    column = min(max((across + x * step_x) >> 24, 0), layer_width - 2)
                    row = min(max((down + x * step_y) >> 24, 0), layer_height - 2)
                    place = row * layer_pitch + column
                    work[x] = layer[at(place)]
                    if smooth:
                        work[_PATCH + x] = layer[at(place + 1)]
                        work[2 * _PATCH + x] = layer[at(place + layer_pitch)]
                        work[3 * _PATCH + x] = layer[at(place + layer_pitch + 1)]
                if smooth:
                    _mix_corners(work, across, down, step_x, step_y)
                _lay_row(pixels[y * pitch + left :], work, count, NORMAL)


def _mix_corners(work: Any, across: Any, down: Any, step_x: Any, step_y: Any) -> None:
    for x in range(_PATCH):
        share = np.uint32(np.uint32((across + x * step_x) & 0xFFFFFF) >> 16)
        upper = _between(work[x], work[_PATCH + x], share)
        lower = _between(work[2 * _PATCH + x], work[3 * _PATCH + x], share)
        work[x] = _between(upper, lower, np.uint32(np.uint32((down + x * step_y) & 0xFFFFFF) >> 16))
