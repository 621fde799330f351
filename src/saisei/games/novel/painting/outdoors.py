"""The platform and the harbour, each at two hours of the day."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from saisei.games.novel.painting.easel import Easel

HORIZON = 372


class Hour(NamedTuple):
    sky: tuple[str, ...]
    sea: tuple[str, ...]
    cloud: str
    light: str
    far: str
    near: str
    ground: str
    orb: tuple[float, float, float]  # the sun or the moon: x, y and radius
    is_night: bool = False


DUSK = Hour(
    ("#2f3a73", "#6a5596", "#d1778a", "#ffab73", "#ffd896"),
    ("#d98a7c", "#6c5288", "#2e3160"),
    "#ffb89c",
    "#ffe2a6",
    "#6b4d7d",
    "#251f3d",
    "#5b4866",
    (800, 340, 34),
)
NIGHT = Hour(
    ("#070b22", "#0f1a40", "#1c3260", "#33527f"),
    ("#1f3a63", "#101f42", "#080f26"),
    "#3d5486",
    "#dce8ff",
    "#121f42",
    "#080c1c",
    "#1f2946",
    (880, 130, 26),
    True,
)
DAWN = Hour(
    ("#6fa3d6", "#a9c6e6", "#f3d3d2", "#ffe7bd"),
    ("#f0d5c3", "#8fb3cf", "#4f7fa6"),
    "#fff4ea",
    "#fff6d8",
    "#8e9cbd",
    "#3f4a66",
    "#9a97a6",
    (330, 352, 26),
)


def seascape(easel: Easel, hour: Hour) -> None:
    """Paint the sky, the sea and the headland."""
    uniform, (x, y, radius) = easel.rng.uniform, hour.orb
    easel.wash(0, HORIZON, *hour.sky)
    for _ in range(220 * hour.is_night):
        size = uniform(0.4, 1.2)
        easel.oval(uniform(0, 1280), uniform(0, 330), size, size, "#b9c8f0")
    for blur, opacity in ((12, 0.4), (2.5, 0.45)):
        with easel.layer(blur=blur, opacity=opacity):
            for _ in range(9):
                across, down = uniform(0, 1280), uniform(50, 320)
                for _ in range(9):
                    at = across + uniform(-130, 130), down + uniform(-12, 12)
                    easel.oval(*at, uniform(30, 110), uniform(2, 8), hour.cloud)
    easel.oval(x, y, radius, radius, hour.light)
    easel.wash(HORIZON, 720, *hour.sea)
    with easel.layer(blur=0.5, opacity=0.65):
        for _ in range(420):
            depth = uniform(0, 1) ** 1.7
            at = x + easel.rng.normal(0, 16 + 75 * depth), HORIZON + 2 + 300 * depth
            easel.oval(*at, uniform(3, 9 + 26 * depth), 0.5 + depth, hour.light)
    with easel.layer(opacity=0.22):
        for _ in range(330):
            depth = uniform(0, 1) ** 1.5
            easel.oval(
                uniform(0, 1280), HORIZON + 340 * depth, 8 + 50 * depth, 0.4 + depth, hour.cloud
            )
    easel.glow(x, y, 150 if hour.is_night else 300, hour.light, 0.5)
    ridge = [960, 374, 960, 374, 1030, 346, 1090, 338, 1150, 292, 1230, 280, 1330, 250]
    easel.blob([*ridge, 1330, 374, 1330, 374], hour.far)
    easel.blob([-40, 374, -40, 374, -20, 330, 70, 340, 130, 362, 200, 374, 200, 374], hour.far)
    easel.box(560, 388, 470, 7, hour.far)
    easel.shape([566, 388, 569, 352, 577, 352, 580, 388], hour.far)
    easel.oval(573, 349, 3, 3, "#ff9c8a")
    easel.glow(573, 349, 26, "#ff6a55", 0.8)


def platform(hour: Hour) -> Easel:
    easel, dark = Easel(seed=3), hour.near
    seascape(easel, hour)
    easel.wash(540, 720, hour.ground, dark)
    easel.box(0, 536, 1280, 6, dark)
    for y in (462, 496):
        easel.box(0, y, 1280, 4, dark)
    for x in range(20, 1280, 74):
        easel.box(x, 452, 7, 88, dark)
    with easel.layer(blur=2, opacity=0.3):
        for x in range(20, 1280, 74):
            lean = (x - hour.orb[0]) * 0.3
            easel.shape([x, 542, x + 7, 542, x + lean + 12, 650, x + lean, 650], dark)
    with easel.layer(opacity=0.4):
        for x in range(0, 1280, 46):
            easel.shape([x, 668, x + 40, 668, x + 40, 684, x, 684], "#d9b552")
    easel.shape([0, 0, 560, 0, 560, 62, 500, 84, 0, 84], dark)
    for x in range(0, 500, 20):
        easel.shape([x, 83, x + 20, 83, x + 10, 100], dark)
    for x in (70, 440):
        easel.box(x, 80, 16, 500, dark)
        easel.line([x - 56, 86, x + 8, 160, x + 72, 80], dark, 8)
    for y in (468, 486, 504):
        easel.box(130, y, 260, 13, "#3d5b70" if hour.is_night else "#3c3a5c", 3)
    easel.box(120, 524, 280, 13, dark, 3)
    for x in (146, 364):
        easel.box(x, 470, 10, 112, dark)
    _sign(easel, hour)
    easel.box(1176, 60, 11, 500, dark)
    easel.box(1136, 92, 92, 6, dark)
    for y in (92, 100):
        easel.stroke([1140, y, 860, y + 70, 556, y - 50], dark, 1.8)
    easel.line([260, 84, 260, 128], dark, 3)
    easel.oval(260, 148, 9, 9, "#fff0c4")
    easel.shape([232, 146, 250, 126, 270, 126, 288, 146], dark)
    with easel.layer(blur=14, opacity=0.16 if hour.is_night else 0.06):
        easel.shape([244, 148, 276, 148, 470, 600, 50, 600], "#ffdf9a")
    easel.glow(260, 152, 150 if hour.is_night else 70, "#ffc873", 0.85)
    return easel


def _sign(easel: Easel, hour: Hour) -> None:
    for x in (934, 1104):
        easel.box(x, 330, 8, 236, hour.near)
    easel.box(926, 322, 194, 104, hour.near, 5)
    easel.box(933, 329, 180, 90, "#e8ecdf" if hour.is_night else "#e6cfc6", 3)
    easel.box(933, 392, 180, 9, "#3f7fa0")
    easel.shape([946, 410, 956, 405, 956, 415], hour.near)
    for y in (354, 370):  # the town's emblem
        wave = [each for n in range(8) for each in (974 + 14 * n, y + (-9, 9)[n % 2])]
        easel.stroke(wave, "#2d4e73", 6)
    easel.glow(1023, 374, 170, "#cfe6df", 0.3 * hour.is_night)


def _boat(easel: Easel, x: float, y: float, size: float, hour: Hour) -> None:
    def at(*points: float) -> list[float]:
        return [(x, y)[n % 2] + each * size for n, each in enumerate(points)]

    pale = "#3a4a70" if hour.is_night else "#f2ece6"
    with easel.layer(blur=3, opacity=0.4):
        easel.shape(at(-78, 0, 84, 0, 70, 26, -64, 26), hour.near)
    easel.line(at(-8, -30, -8, -128), hour.near, 3 * size)
    easel.line(at(-102, -38, -8, -120, 88, -26), hour.near, 1)
    easel.shape(at(8, -24, 12, -66, 58, -66, 58, -24), pale)
    easel.shape(at(17, -46, 19, -60, 50, -60, 50, -46), hour.near)
    easel.shape(at(-106, -40, -30, -27, 92, -26, 86, 0, -80, 0), pale)
    easel.shape(at(-86, -9, 88, -8, 86, 0, -80, 0), "#1b2747" if hour.is_night else "#b9534c")


def harbour(hour: Hour) -> Easel:
    easel, dark = Easel(seed=8), hour.near
    seascape(easel, hour._replace(orb=(330, *hour.orb[1:])))
    for x, y, size in ((700, 440, 0.5), (130, 470, 0.8), (470, 515, 1.15)):
        _boat(easel, x, y, size, hour)
    easel.wash(556, 720, hour.ground, dark)
    easel.box(0, 550, 1280, 8, dark)
    for x in (90, 330, 690):
        easel.box(x, 524, 22, 34, dark, 4)
        easel.oval(x + 11, 524, 18, 7, dark)
    easel.stroke([101, 534, 220, 566, 341, 534], dark, 3)
    wall = "#182540" if hour.is_night else "#7d7282"
    easel.shape([860, 590, 860, 270, 1080, 170, 1290, 262, 1290, 590], wall)
    with easel.layer(opacity=0.45):
        for x in range(882, 1280, 26):
            easel.line([x, 176 + abs(x - 1080) * 0.45, x, 590], dark, 2)
    easel.line([826, 286, 1080, 166, 1310, 268], dark, 20)
    easel.box(922, 346, 156, 244, dark)
    easel.box(932, 356, 84, 234, "#f3c378" if hour.is_night else "#54465a")
    easel.box(1130, 350, 110, 88, dark)
    for x in (1136, 1188):
        easel.box(x, 356, 46, 76, "#e8b169" if hour.is_night else "#f6dfc9")
    easel.oval(1184, 500, 34, 34, "#8a4a45" if hour.is_night else "#e2735c", 14)
    with easel.layer(blur=8, opacity=0.3 * hour.is_night):
        easel.shape([932, 590, 1016, 590, 980, 720, 740, 720], "#f3c378")
    easel.line([1000, 270, 1000, 296], dark, 3)
    easel.oval(1000, 310, 11, 14, "#b8ffd2" if hour.is_night else "#6fae8e")
    easel.shape([980, 302, 992, 290, 1008, 290, 1020, 302], dark)
    easel.glow(1000, 312, 150, "#3fe38f", 0.75 * hour.is_night)
    for x, y in () if hour.is_night else ((520, 150), (590, 190), (640, 128), (210, 210)):
        for side in (-1, 1):
            easel.stroke([x, y, x + side * 9, y - 11, x + side * 22, y - 5], "#5c6a8a", 3)
    return easel


PICTURES: dict[str, Callable[[], Easel]] = {
    "platform_dusk": partial(platform, DUSK),
    "platform_night": partial(platform, NIGHT),
    "harbour_night": partial(harbour, NIGHT),
    "harbour_dawn": partial(harbour, DAWN),
}
