"""The clouds that scroll beneath the play, painted from noise that wraps round."""

from typing import Any, NamedTuple

import numpy as np

from saisei import Canvas, Random, picture
from saisei.games.storm.rules import SCREEN

_WIDTH, _HEIGHT = int(SCREEN.width), int(SCREEN.height)
Rgb = tuple[int, int, int]


class Sky(NamedTuple):
    """Kept dark, so that bullets stand out against it."""

    deep: Rgb
    cloud: Rgb
    light: Rgb
    speed: float


DUSK = Sky((16, 13, 46), (62, 35, 88), (172, 84, 92), 0.7)
RAIN = Sky((4, 16, 32), (16, 52, 72), (62, 122, 134), 1.0)
THUNDER = Sky((8, 6, 22), (36, 28, 72), (104, 84, 168), 1.5)
DAWN = Sky((34, 70, 132), (124, 124, 176), (255, 204, 160), 0.3)


def _billows(seed: int, roughness: float) -> Any:
    white = Random(seed).uniforms(_WIDTH * _HEIGHT, -1, 1).reshape(_HEIGHT, _WIDTH)
    waves = np.hypot(np.fft.fftfreq(_HEIGHT)[:, None], np.fft.rfftfreq(_WIDTH))
    noise = np.fft.irfft2(np.fft.rfft2(white) / np.hypot(waves, 0.0045) ** (3 - roughness))
    return ((noise - noise.mean()) / noise.std()).astype(np.float32)


def _lit(height: Any, sky: Sky) -> Any:
    """Colour the clouds, brightest on the slopes that face the top of the screen."""
    slope = np.clip((height - np.roll(height, (9, 4), (0, 1))) * 0.75 + 0.14, 0, 1)[..., None]
    cloud, light = np.array(sky.cloud, np.float32), np.array(sky.light, np.float32)
    return cloud * 0.75 + (light - cloud * 0.75) * slope


def _cover(height: Any, start: float, depth: float) -> Any:
    share = np.clip((height - start) / depth, 0, 1)[..., None]
    return share * share * (3 - 2 * share)


@picture(_WIDTH, _HEIGHT)
def _ground(canvas: Canvas, sky: Sky) -> Any:
    height = _billows(sum(sky.deep), 0.85)
    deep = np.array(sky.deep, np.float32)
    colors = deep + (_lit(height, sky) - deep) * _cover(height, -0.9, 2.0) * 0.85
    return np.dstack([colors, np.full_like(height, 255)]).astype(np.uint8)


@picture(_WIDTH, _HEIGHT)
def _veil(canvas: Canvas, sky: Sky) -> Any:
    height = _billows(sum(sky.light), 0.6)
    return (
        np.dstack([_lit(height, sky) * 1.1, _cover(height, 0.5, 1.5) * 150])
        .clip(0, 255)
        .astype(np.uint8)
    )


def draw_sky(canvas: Canvas, sky: Sky) -> None:
    """Draw two layers of cloud, the nearer one faster."""
    for layer, pace in ((_ground, 1.0), (_veil, 2.6)):
        top = int(canvas.tick * sky.speed * pace) % _HEIGHT
        for y in (top - _HEIGHT, top):
            canvas.image(layer(sky), (0, y), anchor="topleft")
