"""Aseprite's blend modes, by their numbers. Most are those of the W3C's compositing standard."""

from collections.abc import Callable
from typing import Any

import numpy as np

from saisei.assets.formats.common import Pixels

_TINY = 1e-6
_BAND = 256  # rows at a time, so that a large layer needs little memory as floats


def _hard_light(back: Any, front: Any) -> Any:
    return np.where(front < 0.5, 2 * back * front, 1 - 2 * (1 - back) * (1 - front))


def _soft_light(back: Any, front: Any) -> Any:
    bright = np.where(back <= 0.25, ((16 * back - 12) * back + 4) * back, np.sqrt(back))
    change = np.where(front <= 0.5, back * (1 - back), bright - back)
    return back + (2 * front - 1) * change


def _luminosity(color: Any) -> Any:
    return (color * (0.3, 0.59, 0.11)).sum(-1, keepdims=True)


def _with_luminosity(color: Any, model: Any) -> Any:
    level = _luminosity(model)
    color = color + level - _luminosity(color)
    low, high = color.min(-1, keepdims=True), color.max(-1, keepdims=True)
    room_below = np.where(low < 0, level / (level - low + _TINY), 1)
    room_above = np.where(high > 1, (1 - level) / (high - level + _TINY), 1)
    return level + (color - level) * room_below * room_above


def _with_saturation(color: Any, model: Any) -> Any:
    share = (color - color.min(-1, keepdims=True)) / (np.ptp(color, -1, keepdims=True) + _TINY)
    return share * np.ptp(model, -1, keepdims=True)


_MODES: dict[int, Callable[[Any, Any], Any]] = {
    1: lambda back, front: back * front,
    2: lambda back, front: back + front - back * front,  # screen
    3: lambda back, front: _hard_light(front, back),  # overlay
    4: np.minimum,
    5: np.maximum,
    6: lambda back, front: back / (1 - front + _TINY),  # dodge
    7: lambda back, front: 1 - (1 - back) / (front + _TINY),  # burn
    8: _hard_light,
    9: _soft_light,
    10: lambda back, front: abs(back - front),
    11: lambda back, front: back + front - 2 * back * front,  # exclusion
    12: lambda back, front: _with_luminosity(_with_saturation(front, back), back),  # hue
    13: lambda back, front: _with_luminosity(_with_saturation(back, front), back),
    14: lambda back, front: _with_luminosity(front, back),  # colour
    15: _with_luminosity,
    16: lambda back, front: back + front,
    17: lambda back, front: back - front,
    18: lambda back, front: back / (front + _TINY),
}


def blend(target: Pixels, layer: Pixels, mode: int, opacity: float) -> None:
    """Put a layer over a target of the same size, in place. Neither is premultiplied."""
    for top in range(0, len(target), _BAND):
        _blend_band(target[top : top + _BAND], layer[top : top + _BAND], mode, opacity)


def _blend_band(target: Pixels, layer: Pixels, mode: int, opacity: float) -> None:
    shows = layer[..., 3] > 0
    if not mode and opacity == 1:
        covers = layer[..., 3] == 255
        np.copyto(target, layer, where=covers[..., None])
        shows &= ~covers
    back, front = target[shows] / 255, layer[shows] / 255
    behind, before = back[:, 3:], front[:, 3:] * opacity
    color = front[:, :3]
    if mode:
        # Where little is behind it, a layer keeps its own colour.
        share = behind + (1 - behind) * behind * before
        color = color + (np.clip(_MODES[mode](back[:, :3], color), 0, 1) - color) * share
    alpha = before + behind * (1 - before)
    color = back[:, :3] + (color - back[:, :3]) * before / np.maximum(alpha, _TINY)
    target[shows] = np.hstack([color, alpha]) * 255 + 0.5
