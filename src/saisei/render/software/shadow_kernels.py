"""Casts, blurs, receives and tints. render/shadows/planning.py describes the tables.

Arrays are flat and indices unsigned, so that the inner loops vectorise.
"""

from typing import Any

import numpy as np

from saisei.kernels.bounds import require, require_span
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float32s, Int32s, Int32Table, Uint8s, Uint32s
from saisei.render.shadows.filters import (
    BILINEAR_PCF,
    DEPTH,
    DEPTH_STEPS,
    ESM,
    INTEGER_SCALE,
    IRREGULAR_PCF,
    LEAST_VARIANCE,
    SHIFT_STEPS,
    TAPS,
    TURNS,
    VSM,
)

_BAND_BITS = 5  # threads take turns at bands of rows, since some parts of a picture are busier
_LARGEST = 1 << 20  # of a side or a step, so that no product of two overflows
at, real, word = np.uint64, np.float32, np.int32


@kernel("shadows.cast")
def cast(
    depth: Float32s,
    columns: int,
    first: int,
    last: int,
    casters: Int32Table,
    alpha: Uint8s,
    texel: int,
) -> None:
    """Fill some rows of the depth map with the height of the highest caster."""
    require(0 <= min(first, columns, texel) <= max(last, columns, texel) < _LARGEST)
    require(casters.shape[1] > 6 and 0 <= last * columns <= len(depth))
    for index in range(first * columns, last * columns):
        depth[at(index)] = 0
    for n in range(len(casters)):
        left, top, height = casters[n, 0], casters[n, 1], real(casters[n, 6] / DEPTH_STEPS)
        for row in range(max(top, first), min(casters[n, 3], last)):
            source = casters[n, 4] + (row - top) * texel * casters[n, 5]
            target, count = row * columns + left, casters[n, 2] - left
            require_span(depth, target, count)
            if count > 0:
                require_span(alpha, source, texel * (count - 1) + 1)
            if texel == 2:  # the usual step, which vectorises only as a constant
                for i in range(count):
                    own = height if alpha[at(source + 2 * i)] >= 128 else real(0)
                    depth[at(target + i)] = max(depth[at(target + i)], own)
            else:
                for i in range(count):
                    own = height if alpha[at(source + texel * i)] >= 128 else real(0)
                    depth[at(target + i)] = max(depth[at(target + i)], own)


@kernel("shadows.blur_across")
def blur_across(
    source: Float32s,
    target: Float32s,
    rows: int,
    columns: int,
    radius: int,
    tails: Float32s,
    head: Float32s,
) -> None:
    """Average each column over a window, and write it as a row. The margins are left alone.

    A window is the tail of one block and the head of the next (van Herk's method). So the cost is
    the same at any radius, and nothing is subtracted, which ESM's range of values would not bear.
    """
    require(0 <= min(rows, columns, radius) <= max(rows, columns, radius) < _LARGEST)
    width = 2 * radius + 1
    require(rows * columns <= min(len(source), len(target)))
    require((width + 1) * columns <= len(tails) and columns <= len(head))
    scale = real(1 / width)
    for block in range(0, rows - width + 1, width):
        for i in range(columns):
            head[at(i)] = tails[at(width * columns + i)] = 0
        for step in range(width - 1, -1, -1):
            row, here = (block + step) * columns, step * columns
            for i in range(columns):
                tails[at(here + i)] = tails[at(here + columns + i)] + source[at(row + i)]
        for step in range(min(width, rows - width + 1 - block)):
            if step:
                row = (block + width + step - 1) * columns
                for i in range(columns):
                    head[at(i)] += source[at(row + i)]
            middle, here = block + step + radius, step * columns
            for i in range(columns):
                target[at(i * rows + middle)] = (tails[at(here + i)] + head[at(i)]) * scale


def _count_lit(
    depth: Float32s, corner: int, columns: int, radius: int, height: Any, sums: Float32s
) -> None:
    """Count, down each column of a window, the texels that are no higher than a receiver."""
    zero, one = real(0), real(1)
    for i in range(len(sums)):
        sums[at(i)] = one if depth[at(corner + i)] <= height else zero
    for pair in range(radius):
        upper = corner + (2 * pair + 1) * columns
        for i in range(len(sums)):
            lit = one if depth[at(upper + i)] <= height else zero
            sums[at(i)] += lit + (one if depth[at(upper + columns + i)] <= height else zero)


def _sum_across(sums: Float32s, radius: int, line: Float32s) -> None:
    """Add up each window's columns."""
    for i in range(len(line)):
        line[at(i)] = sums[at(i)]
    for pair in range(radius):
        for i in range(len(line)):
            line[at(i)] += sums[at(2 * pair + 1 + i)] + sums[at(2 * pair + 2 + i)]


@kernel("shadows.receive")
def receive(
    shares: Uint8s,
    width: int,
    worker: int,
    workers: int,
    receivers: Int32Table,
    alpha: Uint8s,
    depth: Float32s,
    mean: Float32s,
    square: Float32s,
    columns: int,
    texel: int,
    radius: int,
    kind: int,
    pattern: Int32s,
    phase_x: int,
    phase_y: int,
    highest: float,
    exposures: Float32s,
    bleed_cut: float,
    ceiling: float,
    sums: Float32s,
    line: Float32s,
    wide: Float32s,
) -> None:
    """Write how much of the sun reaches each pixel of one thread's bands, from 0 to 255.

    A receiver has one height, so the filter runs once for each texel, into `line`. That is
    stretched to pixels in one half of `wide`, and each row of pixels mixes the two halves.
    `exposures` has ESM's factor for each receiver's height.
    """
    require(0 <= min(width, columns, radius) <= max(width, columns, radius, texel) < _LARGEST)
    require(texel > 0 and workers > 0 and receivers.shape[1] > 9)
    require(len(depth) == len(mean) == len(square) and len(exposures) == len(receivers))
    require(len(pattern) == TURNS * TURNS * TAPS and len(sums) == len(line))
    reach: Any = 0  # how far from a texel its filter reads
    if kind <= BILINEAR_PCF:
        reach = radius * columns + radius
    elif kind == IRREGULAR_PCF:
        for offset in pattern:
            reach = max(reach, abs(np.int64(offset)))
    smooth, half = kind >= BILINEAR_PCF and kind != DEPTH, len(wide) // 2
    lead, side = texel // 2 * SHIFT_STEPS if smooth else -SHIFT_STEPS // 2, texel * SHIFT_STEPS
    zero, one, cut, gain = real(0), real(1), real(bleed_cut), real(1 / (1 - bleed_cut))
    for n in range(len(receivers)):
        left, top, start = receivers[n, 0], receivers[n, 1], receivers[n, 4]
        if receivers[n, 3] == top + 1 and (top >> _BAND_BITS) % workers != worker:
            continue  # most are one row of an upright thing
        length, height = receivers[n, 2] - left, real(receivers[n, 6] / DEPTH_STEPS)
        column, inside = divmod(left * SHIFT_STEPS + receivers[n, 7] - lead, side)
        skipped, nudge = divmod(inside, SHIFT_STEPS)
        count, opacity = (skipped + length - 1) // texel + 2, real(receivers[n, 9] / 255 / 255)
        require(count + 2 * radius <= len(line) and (count - 1) * texel <= half)
        made = -1
        for y in range(top, receivers[n, 3]):
            if (y >> _BAND_BITS) % workers != worker:
                continue
            target, source = y * width + left, start + (y - top) * receivers[n, 5]
            require_span(shares, target, length)
            if start >= 0:
                require_span(alpha, source, length)
            if height >= ceiling and start >= 0:  # nothing is higher, so there is no need to look
                for i in range(length):
                    behind, cover = real(shares[at(target + i)]), real(alpha[at(source + i)])
                    share = behind + (real(255) - behind) * (cover * opacity)
                    shares[at(target + i)] = word(share + real(0.5))
                continue
            upper, part = divmod(y * SHIFT_STEPS + receivers[n, 8] - lead, side)
            lower = upper + 1 if smooth and part else upper
            for row in range(max(upper, made + 1), lower + 1):
                follows = made >= 0 and row == made + 1
                made, base, scale = row, row * columns + column, real(255)
                require_span(depth, base - reach, count + 2 * reach)
                if kind <= BILINEAR_PCF:
                    corner, span = base - reach, count + 2 * radius
                    if follows and radius:  # the sums are whole numbers, so they roll exactly
                        old, new = corner - columns, corner + 2 * radius * columns
                        for i in range(span):
                            gained = one if depth[at(new + i)] <= height else zero
                            sums[at(i)] += gained - (one if depth[at(old + i)] <= height else zero)
                    else:
                        _count_lit(depth, corner, columns, radius, height, sums[:span])
                    _sum_across(sums, radius, line[:count])
                    scale = real(255 / (2 * radius + 1) ** 2)
                elif kind == IRREGULAR_PCF:
                    for i in range(count):
                        turn = (row + phase_y) % TURNS * TURNS + (column + i + phase_x) % TURNS
                        lit = 0
                        for tap in range(turn * TAPS, (turn + 1) * TAPS):
                            lit += depth[at(base + i + pattern[at(tap)])] <= height
                        line[at(i)] = lit / TAPS
                elif kind == ESM:
                    own = exposures[n]
                    for i in range(count):
                        line[at(i)] = min(mean[at(base + i)] * own, one)
                elif kind == DEPTH:
                    for i in range(count):
                        line[at(i)] = depth[at(base + i)] / real(highest)
                else:
                    for i in range(count):
                        average, second = mean[at(base + i)], square[at(base + i)]
                        spread = second - average * average
                        if kind != VSM:
                            spread = real(INTEGER_SCALE) * abs(average - second)
                        spread, gap = max(spread, real(LEAST_VARIANCE)), max(average - height, zero)
                        line[at(i)] = max((spread / (spread + gap * gap) - cut) * gain, zero)
                into = (row & 1) * half
                if texel == 2 and smooth:  # as in `cast`
                    weight = real(nudge / side)
                    for i in range(count - 1):
                        share = line[at(i)] * scale
                        rise = line[at(i + 1)] * scale - share
                        wide[at(into + 2 * i)] = share + rise * weight
                        wide[at(into + 2 * i + 1)] = share + rise * (weight + real(0.5))
                    continue
                for step in range(texel):
                    weight = real((step * SHIFT_STEPS + nudge) / side if smooth else 0)
                    for i in range(count - 1):
                        share = line[at(i)] + (line[at(i + 1)] - line[at(i)]) * weight
                        wide[at(into + i * texel + step)] = share * scale
            above, below = (upper & 1) * half + skipped, (lower & 1) * half + skipped
            weight = real(part / side)
            for i in range(length):
                share = wide[at(above + i)] + (wide[at(below + i)] - wide[at(above + i)]) * weight
                if start >= 0:
                    behind = real(shares[at(target + i)])
                    share = behind + (share - behind) * (real(alpha[at(source + i)]) * opacity)
                shares[at(target + i)] = word(share + real(0.5))


@kernel("shadows.tint")
def tint(
    pixels: Uint32s,
    origin: int,
    pitch: int,
    shares: Uint8s,
    width: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
    worker: int,
    workers: int,
    shade: Float32s,
    lit: Float32s,
) -> None:
    """Multiply one thread's bands of 0xAARRGGBB pixels by the light that reaches them."""
    require(len(shade) >= 3 and len(lit) >= 3 and workers > 0)
    require(0 <= min(left, top, pitch, width) <= max(right, bottom, pitch, width) < _LARGEST)
    red, green, blue, full, half = shade[0], shade[1], shade[2], real(255), real(0.5)
    to_red, to_green = (lit[0] - red) / full, (lit[1] - green) / full
    to_blue = (lit[2] - blue) / full
    for y in range(top, bottom):
        if (y >> _BAND_BITS) % workers != worker:
            continue
        target, source = origin + y * pitch + left, y * width + left
        require_span(pixels, target, right - left)
        require_span(shares, source, right - left)
        for i in range(right - left):
            pixel, share = pixels[at(target + i)], real(shares[at(source + i)])
            high = word(real(word(pixel >> 16 & 255)) * (red + to_red * share) + half)
            middle = word(real(word(pixel >> 8 & 255)) * (green + to_green * share) + half)
            low = word(real(word(pixel & 255)) * (blue + to_blue * share) + half)
            high, middle, low = min(high, word(255)), min(middle, word(255)), min(low, word(255))
            pixels[at(target + i)] = pixel & 0xFF000000 | high << 16 | middle << 8 | low
