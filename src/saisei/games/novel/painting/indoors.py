"""The lost property office, and the last train."""

from collections.abc import Callable

from saisei.games.novel.painting.easel import Easel
from saisei.games.novel.painting.outdoors import NIGHT, seascape

_PAPERS = ("#c9a26f", "#b98c5c", "#d8bf94", "#a8b3a0", "#c58f7d", "#93a3b5")
_WOOD, _DARK = "#6b452e", "#2a1a16"


def _parcel(easel: Easel, x: float, floor: float, width: float, height: float) -> None:
    top = floor - height
    easel.box(x, top, width, height, str(easel.rng.choice(_PAPERS)), 3)
    with easel.layer(opacity=0.2):
        easel.box(x + width - 9, top, 9, height, _DARK, 2)
    knot = x + width * 0.42, top + height * 0.4
    easel.line([knot[0], top, knot[0], floor], "#7a4034", 1.6)
    easel.line([x, knot[1], x + width, knot[1]], "#7a4034", 1.6)
    tag = (2, 3), (12, 2), (23, 20), (11, 27), (1, 12)
    easel.shape([each for dx, dy in tag for each in (knot[0] + dx, knot[1] + dy)], "#f7f0dc")


def office() -> Easel:
    easel = Easel(seed=5)
    easel.wash(0, 430, "#4d3d37", "#8d7558")
    easel.wash(430, 600, "#4c4f42", "#35382f")
    easel.box(0, 424, 1280, 10, _WOOD)
    easel.wash(600, 720, "#40291f", "#231613")
    easel.box(70, 84, 590, 526, _WOOD)
    easel.box(84, 98, 562, 500, _DARK)
    for floor, count in ((216, 7), (346, 6), (476, 6)):
        pitch = 544 / count
        for index in range(count):
            width, height = pitch - easel.rng.uniform(8, 22), easel.rng.uniform(46, 98)
            _parcel(easel, 98 + index * pitch, floor, width, height)
        easel.box(78, floor, 574, 13, "#8a5c3b")
    for index in range(17):
        easel.box(
            98 + index * 24,
            506 + index % 3 * 4,
            21,
            92 - index % 3 * 4,
            ("#33465c", "#5c3333", "#3f523c")[index // 3 % 3],
        )
    easel.box(930, 110, 290, 270, _WOOD)
    for x in (942, 1080):
        for y, color in ((122, "#1c2650"), (250, "#2d3566")):
            easel.box(x, y, 128, 118, color)
    for _ in range(14):
        easel.oval(easel.rng.uniform(1086, 1200), easel.rng.uniform(128, 230), 1, 1, "#cdd6ff")
    easel.box(916, 378, 318, 12, "#8a5c3b")
    with easel.layer(blur=1.5, opacity=0.3):
        easel.oval(836, 262, 46, 46, "#e9dab8")  # where the clock hung
    easel.oval(836, 226, 2.5, 2.5, _DARK)
    for index, color in enumerate(("#38507a", "#a9443f", "#d9d4c4", "#2f5d4c", "#23232e")):
        foot, top = 716 + index * 9, 688 + index * 22
        easel.stroke([foot, 560, top, 392, top + 2, 368, top + 20, 370, top + 18, 388], _DARK, 5)
        easel.shape(
            [foot - 4, 580, top - 9, 430, top + 1, 414, top + 14, 430, foot + 4, 580], color
        )
    easel.box(696, 510, 80, 110, "#3c4a55", 6)
    easel.box(830, 500, 450, 220, "#4a2f22")
    easel.box(812, 482, 468, 22, "#94653f", 4)
    easel.shape([880, 482, 892, 464, 950, 470, 1008, 464, 1020, 482], "#f0e4c6")
    easel.line([770, 0, 770, 84], _DARK, 3)
    easel.oval(770, 122, 15, 15, "#fff6d6")
    easel.shape([716, 120, 752, 82, 788, 82, 824, 120], "#2c4a40")
    easel.glow(770, 136, 420, "#ffb960", 0.62)
    with easel.layer(blur=70, opacity=0.55):
        easel.oval(640, 330, 860, 560, "#140b10", 130)
    return easel


def carriage() -> Easel:
    easel = Easel(seed=11)
    seascape(easel, NIGHT._replace(orb=(700, 200, 22)))
    for x in range(1010, 1200, 17):
        easel.oval(x, easel.rng.uniform(350, 370), 1.6, 1.6, "#ffd48a")
    easel.oval(1040, 371, 2.2, 2.2, "#8affbd")
    easel.glow(1040, 371, 22, "#3fe38f")
    easel.wash(0, 120, "#8b8672", "#c9c0a0")
    easel.wash(430, 720, "#aaa283", "#37342f")
    for x in (-30, 410, 850, 1260):
        easel.box(x, 118, 50, 314, "#b9b192")
        for edge in (x - 5, x + 50):
            easel.box(edge, 118, 5, 314, "#575a5c")
    for y in (116, 426):
        easel.box(0, y, 1280, 7, "#575a5c")
    with easel.layer(blur=3, opacity=0.06):
        for x in (120, 560, 980):
            easel.shape([x, 426, x + 120, 122, x + 200, 122, x + 80, 426], "#ffffff")
    for x in range(-20, 1280, 220):
        easel.box(x, 452, 214, 140, "#2f5f66", 22)
        easel.box(x, 580, 214, 66, "#3b757b", 18)
    easel.box(0, 646, 1280, 74, "#1f2226")
    easel.box(0, 56, 1280, 7, "#e2e2da")
    for x in range(90, 1280, 157):
        easel.line([x, 56, x + 6, 132], "#ddd6bd", 8)
        easel.oval(x + 8, 152, 22, 22, "#f3efe0", 6)
    easel.box(330, 6, 620, 16, "#fffbe8", 8)
    easel.glow(640, 0, 380, "#fff0c0", 0.35)
    return easel


PICTURES: dict[str, Callable[[], Easel]] = {"office": office, "carriage": carriage}
