"""Steps that the compiler replaces with LLVM code of its own, in compiler/intrinsics.py.

These are their plain forms, which give the same bits. Their compiled forms check no index.
"""

from typing import Any

import numpy as np


def move_rows(array: Any, target: Any, source: Any, count: Any) -> None:
    """Copy some rows within an array. The two stretches may overlap."""
    array[target : target + count] = array[source : source + count]


def advance_four(columns: Any, source: Any, target: Any, turning: Any, pull: Any, box: Any) -> Any:
    """Do to four bullets at once what `swarm.move` does to each, or return False and do nothing.

    The compiled form declines if one of them ends, or turns by an angle that is not the known one.
    This form always declines, so that the kernel's own loop is the reference.
    """
    return False


def cover_tile(
    cover: Any, left: Any, right: Any, shift: Any, masks: Any, start: Any, opacity: Any
) -> Any:
    """Mark a tile's opaque pixels as covered. Return a bit for each of its rows that shows.

    The tile straddles two columns of the cover, at `left` and `right`, by `shift` pixels.
    """
    first, second = (cover.reshape(-1)[place : place + 16] for place in (left, right))
    covered = (first | second.astype(np.int64) << 16) >> shift
    showing = masks[start : start + 16] & ~covered
    if opacity == 255:
        opaque = masks[start + 16 : start + 32].astype(np.int64) << shift
        first |= opaque.astype(np.uint16)
        second |= (opaque >> 16).astype(np.uint16)
    return np.int64(np.packbits(showing != 0, bitorder="little").view(np.uint16)[0])


def list_rows(steps: Any, half_step: Any, bits: Any, first: Any, rows: Any, count: Any) -> Any:
    """For each of 16 bits that is set, append `first` plus that bit's step. Return the count.

    `steps` has eight for each byte, and `half_step` leads from one byte to the next. It writes all
    eight, so up to eight past the count are overwritten.
    """
    for half in (0, 1):
        byte = int(bits) >> 8 * half & 255
        rows[count : count + 8] = steps[byte] + np.uint32(first + half * half_step)
        count += byte.bit_count()
    return count


def prefetch(array: Any, index: Any) -> None:
    """Start to bring an item from memory, and go on. It may lie outside the array."""


def blend_solid(frame: Any, target: Any, pixels: Any, start: Any, color: Any) -> None:
    """Draw one row of a tile over the frame, in a colour that is opaque."""
    _blend(frame, target, pixels, start, color, 256)


def blend_faded(frame: Any, target: Any, pixels: Any, start: Any, color: Any) -> None:
    """Draw one row of a tile over the frame, as faint as its colour's alpha says."""
    _blend(frame, target, pixels, start, color, (int(color) >> 24) + 1)


def tint_row(tinted: Any, target: Any, pixels: Any, start: Any, color: Any) -> None:
    """Keep what `blend_faded` works out from a row and a colour: what it adds, and what it keeps.

    Both take 64 bytes. The share that is kept, of 256, is written twice for each pixel.
    """
    source, kept = _tinted(pixels, start, color, (int(color) >> 24) + 1)
    tinted[target : target + 64] = source.ravel()
    tinted[target + 64 : target + 128].view(np.uint16)[:] = kept.repeat(2)


def blend_tinted(frame: Any, target: Any, tinted: Any, start: Any) -> None:
    """Draw a row that `tint_row` made over the frame."""
    kept = tinted[start + 64 : start + 128].view(np.uint16)[::2, None].astype(np.int32)
    _mix(frame, target, tinted[start : start + 64].reshape(16, 4), kept)


def add_tinted(frame: Any, target: Any, tinted: Any, start: Any) -> None:
    """Do what `blend_tinted` does, for a row that keeps all that is behind it."""
    _mix(frame, target, tinted[start : start + 64].reshape(16, 4), np.int32(256))


def copy_sixteen(target: Any, to: Any, source: Any, at: Any) -> None:
    """Copy sixteen pixels."""
    target.reshape(-1)[to : to + 16] = source.reshape(-1)[at : at + 16]


def blend_eight(frame: Any, target: Any, pixels: Any, start: Any, opacity_mask: Any) -> None:
    """Draw eight premultiplied pixels over the frame, with the rounding of pygame-ce's blit.

    Their alpha is first put through the mask: 255 covers what is behind, and 0 adds to it.
    """
    source = pixels[start : start + 8].view(np.uint8).reshape(8, 4).astype(np.int32)
    behind = frame[target : target + 8].view(np.uint8).reshape(8, 4)
    lost = (behind.astype(np.int32) + 1) * (source[:, 3:] & opacity_mask) >> 8
    behind[:] = np.minimum(source + behind - lost, 255)


def _blend(frame: Any, target: Any, pixels: Any, start: Any, color: Any, opacity: int) -> None:
    _mix(frame, target, *_tinted(pixels, start, color, opacity))


def _tinted(pixels: Any, start: Any, color: Any, opacity: int) -> tuple[Any, Any]:
    shade, plain, alpha = pixels[start : start + 192].astype(np.int32).reshape(3, 16, 4)
    tint = np.array([color], np.uint32).view(np.uint8).astype(np.int32)
    source = np.minimum((shade * (tint + 1) >> 8) + plain, 255) * opacity >> 8
    return source, 256 - (alpha[:, :1] * opacity >> 8)


def _mix(frame: Any, target: Any, source: Any, kept: Any) -> None:
    behind = frame.reshape(-1)[target : target + 16].view(np.uint8).reshape(16, 4)
    behind[:] = np.minimum(source + (behind * kept >> 8), 255)
