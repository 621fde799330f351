"""What lies beneath the clouds: a sea with islands and the lights of their towns."""

from typing import Any

import numpy as np

from saisei import Canvas, Random, picture
from saisei.games.storm.rules import SCREEN

WIDTH, HEIGHT = int(SCREEN.width), int(SCREEN.height)
Rgb = tuple[int, int, int]


def billows(seed: int, roughness: float, fineness: float = 0.0045, stretch: float = 1) -> Any:
    """Return noise that wraps round, with a mean of 0 and a deviation of 1."""
    white = Random(seed).uniforms(WIDTH * HEIGHT, -1, 1).reshape(HEIGHT, WIDTH)
    squares = np.fft.fftfreq(HEIGHT)[:, None] ** 2 + (np.fft.rfftfreq(WIDTH) * stretch) ** 2
    weights = (squares + fineness**2).astype(np.float32) ** (roughness / 2 - 1.5)
    noise = np.fft.irfft2(np.fft.rfft2(white.astype(np.float32)) * weights)
    return (noise - noise.mean()) / noise.std()


def cover(height: Any, start: float, depth: float) -> Any:
    """Return 0 below `start`, rising smoothly to 1."""
    share = np.clip((height - start) / depth, 0, 1)[..., None]
    return share * share * (3 - 2 * share)


@picture(WIDTH, HEIGHT)
def sea(canvas: Canvas, deep: Rgb, light: Rgb, shore: float) -> Any:
    """The higher the `shore`, the less land there is."""
    height, swell = billows(sum(deep) + 3, 0.95, 0.003), billows(7, 0.2, 0.13, stretch=4)
    water, sheen = np.array(deep, np.float32), np.array(light, np.float32)
    shallows = cover(height, shore - 1.1, 1.3)
    colors = (
        water + np.array((2, 26, 38), np.float32) * shallows + sheen * cover(swell, 0.4, 2.6) * 0.3
    )
    colors += (sheen * 0.25 + 22) * cover(height + swell * 0.03, shore - 0.13, 0.13)
    slope = np.clip((height - np.roll(height, (3, 2), (0, 1))) * 2.2 + 0.25, 0, 1)[..., None]
    land = (
        water * 0.45
        + np.array((3, 12, 4), np.float32)
        + (sheen * 0.3 + np.array((0, 14, 0), np.float32)) * slope
    )
    colors += (land - colors) * cover(height, shore, 0.03)
    # Towns keep to the coast, along a grid of streets.
    rows, columns = np.indices(height.shape, np.int32)
    streets = ((rows + columns // 3) % 7 == 0) | ((columns - rows // 3) % 9 == 0)
    coast = (height > shore + 0.06) * np.clip(1 - (height - shore) / 0.7, 0, 1)
    towns = (coast * np.clip(np.roll(height, (300, 410), (0, 1)) + 0.3, 0, 1))[..., None]
    lamps = streets[..., None] * (np.roll(swell.T.reshape(swell.shape), 9)[..., None] > 1.3 - towns)
    colors += np.array((255, 170, 80), np.float32) * towns * (0.1 + 0.5 * lamps)
    return np.dstack([colors, np.full_like(height, 255)]).clip(0, 255).astype(np.uint8)
