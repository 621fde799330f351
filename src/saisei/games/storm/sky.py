"""The sea and the clouds that scroll beneath the play, and the weather between them."""

from typing import Any, NamedTuple

import numpy as np

from saisei import Canvas, picture
from saisei.games.storm import weather
from saisei.games.storm.scenery import HEIGHT, WIDTH, Rgb, billows, cover, sea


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
# A sky is in saves and checksums, so what is only drawn stays out of it.
_SHORES = {DUSK: 0.55, RAIN: 0.9, THUNDER: 1.4, DAWN: 0.55}
_WEATHER: dict[Sky, tuple[weather.Weather, ...]] = {
    DUSK: (weather.rays, weather.petals),
    RAIN: (weather.rain,),
    THUNDER: (weather.lightning, weather.gale),
    DAWN: (weather.rays,),
}


@picture(WIDTH, HEIGHT)
def _clouds(canvas: Canvas, sky: Sky, near: bool) -> Any:
    """They are brightest on the slopes that face the top of the screen."""
    height = billows(sum(sky.light), 0.6) if near else billows(sum(sky.deep), 0.85)
    slope = np.clip((height - np.roll(height, (9, 4), (0, 1))) * 0.75 + 0.14, 0, 1)[..., None]
    cloud, light = np.array(sky.cloud, np.float32) * 0.75, np.array(sky.light, np.float32)
    colors = (cloud + (light - cloud) * slope) * (1.1 if near else 1)
    thickness = cover(height, 0.7, 1.5) * 150 if near else cover(height, -0.1, 1.5) * 235
    return np.dstack([colors, thickness]).clip(0, 255).astype(np.uint8)


def draw_sky(canvas: Canvas, sky: Sky) -> None:
    """Draw each layer faster than the one beneath it."""
    below = sea(sky.deep, sky.light, _SHORES[sky])
    for layer, pace in ((below, 0.45), (_clouds(sky, False), 1.3), (_clouds(sky, True), 2.9)):
        top = int(canvas.tick * sky.speed * pace) % HEIGHT
        for y in (top - HEIGHT, top):
            canvas.image(layer, (0, y), anchor="topleft")
    for draw in _WEATHER[sky]:
        draw(canvas, sky.light)
