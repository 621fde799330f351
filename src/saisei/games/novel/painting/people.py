"""The three portraits, as layers. A figure is painted about the line x = 220, and then posed."""

from collections.abc import Callable, Iterator

from PIL import Image

from saisei.games.novel.painting.easel import Easel, mirrored
from saisei.games.novel.painting.posing import Bearing, added, posed

_MIDDLE, _INK = 220, "#33242c"


def _both(*points: float) -> list[list[float]]:
    """Return a path on the left of the face, and its twin on the right."""
    return [[*points], [each if n % 2 else 2 * _MIDDLE - each for n, each in enumerate(points)]]


def _whole(*points: float) -> list[float]:
    return mirrored(points, _MIDDLE)


def _body(easel: Easel, cloth: str, skin: str, slim: float = 0) -> None:
    half = (186, 300, 150, 326, 70 + slim, 346, 44 + slim, 430, 26 + slim, 660, 26 + slim, 660)
    easel.blob(_whole(*half), cloth, _INK)
    for path in _both(104 + slim, 440, 108 + slim, 520, 102 + slim, 640):
        easel.stroke(path, _INK, 3)
    easel.blob(_whole(192, 240, 194, 300, 182, 326, 220, 372), skin, _INK)
    with easel.layer(blur=2, opacity=0.25, inside=True):
        easel.blob(_whole(193, 250, 193, 296, 220, 314), "#7a3d3a")


def _face(
    easel: Easel, skin: str, mood: str, *, eye: float, jaw: float, brow: str, iris: str
) -> None:
    for path in _both(146, 180, 128, 172, 128, 208, 148, 226):
        easel.blob(path, skin, _INK)
    easel.blob(_whole(190, 78, 138, 110, 138, 196, 152 - jaw, 254, 202 - jaw, 292), skin, _INK)
    with easel.layer(blur=7, opacity=0.3):
        for x in (168, 272):
            easel.oval(x, 226, 17, 9, "#ea6f68")
    easel.stroke([222, 210, 228, 228, 216, 232], "#b97c6a", 3)
    if mood == "blank":
        return
    for x, lid in zip(
        (183, 257), _both(163, 194, 172, 190 - eye, 192, 188 - eye, 202, 194), strict=True
    ):
        if mood == "smile":
            easel.stroke([x - 19, 198, x, 180, x + 19, 198], _INK, 5)
            continue
        easel.blob(
            [
                *lid,
                x + (10 if x < _MIDDLE else -10),
                196 + eye,
                x - (12 if x < _MIDDLE else -12),
                196 + eye,
            ],
            "#fbf6f0",
        )
        down = 2 * (mood == "sad")
        x += {"wry": 5, "sad": -3}.get(mood, 0)
        easel.oval(x, 193 + down, 5 + eye / 2.6, eye + 1, iris)
        easel.oval(x, 193 + down, 2 + eye / 4, eye * 0.6, _INK)
        easel.oval(x - 3, 193 - eye / 2 + down, 1 + eye / 6, 1 + eye / 6, "#ffffff")
        easel.stroke(lid, _INK, 5.5)
    inner = {"sad": 154, "smile": 162}.get(mood, 166)
    for path in _both(160, 170, 180, 160 + 4 * (mood == "sad"), 203, inner):
        lift = {"surprised": 9, "wry": 8 * (path[0] > _MIDDLE)}.get(mood, 0)
        easel.stroke([each - lift * (n % 2) for n, each in enumerate(path)], brow, 4 + jaw / 3)
    if mood == "smile":
        easel.blob(
            [198, 249, 198, 249, 220, 254, 242, 249, 242, 249, 230, 268, 210, 268], "#9c4548"
        )
    elif mood == "surprised":
        easel.oval(220, 259, 8, 10, "#9c4548")
    elif mood == "wry":
        easel.stroke([204, 258, 226, 262, 242, 248], "#7d3f41", 3.5)
    else:
        easel.stroke([203, 256, 220, 250 if mood == "sad" else 261, 237, 256], "#7d3f41", 3.5)


def _wrinkles(easel: Easel) -> None:
    for points in (
        (198, 230, 188, 242, 188, 258),
        (168, 210, 182, 215, 196, 210),
        (159, 196, 154, 199, 150, 204),
    ):
        for path in _both(*points):
            easel.stroke(path, "#bf8b76", 2)


def _forearm(easel: Easel, elbow: complex, wrist: complex, cloth: str, skin: str) -> None:
    """Paint a bent arm, with its fingers curled. A point is x + y × j."""
    along = (wrist - elbow) / abs(wrist - elbow)

    def path(start: complex, *steps: complex) -> list[float]:
        return [
            n for each in steps for n in ((start + each * along).real, (start + each * along).imag)
        ]

    easel.blob(path(wrist, -8 - 18j, 26 - 30j, 62 - 22j, 68 + 8j, 44 + 28j, -8 + 19j), skin, _INK)
    for across in (-11j, 1j, 13j):
        easel.stroke(
            path(wrist + across * along, 34, 48 + 1j, 62 - abs(across) / 2), "#a86f60", 2.5
        )
    cuff = path(wrist, 25j, 25j, -25j, -25j)
    easel.blob([*path(elbow, 30 - 38j, -34 - 36j, -40 + 30j, 30 + 40j), *cuff], cloth, _INK)
    easel.stroke(path(wrist, -14 - 25j, -10, -14 + 25j), _INK, 2)


def _blush(easel: Easel) -> Easel:
    with easel.layer(blur=6, opacity=0.45):
        for x in (170, 270):
            easel.oval(x, 228, 20, 10, "#ee5f66")
    for x in (160, 169, 178, 262, 271, 280):
        easel.stroke([x + 3, 222, x, 228, x - 3, 234], "#c9504f", 2)
    return easel


def _tear(easel: Easel) -> Easel:
    easel.blob([172, 208, 172, 208, 164, 232, 172, 238, 179, 231], "#d9ecf7")
    return easel


def _teacup(easel: Easel) -> Easel:
    for x in (176, 198):
        with easel.layer(blur=2, opacity=0.55):
            easel.stroke([x, 338, x - 12, 322, x + 8, 306, x - 4, 288], "#ffffff", 6)
    easel.blob([158, 348, 158, 348, 160, 412, 214, 412, 216, 348, 216, 348], "#dfe9e4", _INK)
    easel.oval(187, 348, 29, 6, "#8a5a30")
    easel.stroke([162, 368, 187, 374, 212, 368], "#3f6b8f", 5)
    easel.blob([150, 392, 176, 380, 192, 386, 176, 398, 152, 408], "#f0cdb2", _INK)
    return easel


def _shaded(easel: Easel) -> Easel:
    with easel.layer(blur=22, opacity=0.3, inside=True):
        easel.shape([300, 0, 440, 0, 440, 640, 290, 640, 320, 360, 280, 280], "#231a3d")
    return easel


def hatano(mood: str) -> Easel:
    easel, skin, hair, navy = Easel(440, 620), "#f0cdb2", "#c9c8d2", "#2b3a5e"
    easel.blob(_whole(180, 70, 118, 110, 108, 220, 128, 272, 190, 268), hair, _INK)
    _body(easel, navy, skin, 12)
    easel.shape(_whole(184, 314, 220, 344, 220, 460, 176, 360), "#f4f1ea")
    easel.shape(_whole(210, 344, 214, 362, 206, 430, 220, 460), "#8e3340")
    for path in _both(184, 308, 146, 338, 168, 376, 154, 390, 220, 478, 196, 390):
        easel.shape(path, "#364974")
        easel.line(path + path[:2], _INK, 2)
    for y in (496, 556):
        easel.oval(220, y, 8, 8, "#e3bb5c")
    easel.box(270, 428, 52, 17, "#e9e2cc", 3)
    _face(easel, skin, mood, eye=7, jaw=3, brow="#8f8c99", iris="#54403a")
    _wrinkles(easel)
    for path in _both(206, 110, 176, 146, 146, 160, 138, 206, 126, 150, 134, 104):
        easel.blob(path, hair, _INK)
    for x in (182, 258):
        easel.oval(x, 196, 29, 25, "#9a6b3a", 2.5)
    easel.stroke([210, 192, 220, 186, 230, 192], "#9a6b3a", 3.5)
    easel.blob(_whole(200, 26, 104, 52, 108, 84, 136, 112, 136, 112), navy, _INK)
    easel.box(133, 92, 174, 30, "#a23b43", 4)
    easel.box(133, 102, 174, 5, "#e3bb5c")
    easel.blob(_whole(132, 118, 132, 118, 140, 136, 200, 150), "#1b1d2b")
    easel.oval(220, 70, 14, 14, "#e3bb5c")
    easel.oval(220, 70, 8, 8, navy, 2.5)
    _forearm(easel, 74 + 530j, 146 + 440j, "#31426b", skin)
    return _shaded(easel)


def riko(mood: str) -> Easel:
    easel, skin, hair = Easel(440, 580), "#fbdcc4", "#4a3136"
    for path in _both(140, 200, 96, 226, 76, 310, 98, 356, 98, 356, 116, 300, 156, 250):
        easel.blob(path, hair, _INK)
    easel.blob(_whole(190, 48, 120, 80, 112, 190, 136, 260, 190, 264), hair, _INK)
    for x in (128, 312):
        easel.oval(x, 228, 11, 13, "#f0b34e")
    _body(easel, "#d9b98c", skin, 30)
    easel.shape(_whole(186, 330, 220, 366, 220, 470, 170, 380), "#f4f1ea")
    for path in _both(188, 310, 112, 346, 134, 386, 220, 432, 204, 372):
        easel.shape(path, "#33436b")
        easel.line(path + path[:2], _INK, 2)
    for path in _both(126, 348, 142, 378, 206, 414):
        easel.line(path, "#f4f1ea", 3)
    for path in _both(220, 424, 180, 412, 176, 446, 214, 440, 190, 498, 216, 488):
        easel.blob(path, "#d5524f", _INK)
    easel.line([220, 470, 220, 580], _INK, 2)
    _face(easel, skin, mood, eye=13, jaw=-3, brow=hair, iris="#8a5638")
    tips = [
        (304, 206),
        (286, 132),
        (272, 160),
        (250, 118),
        (232, 164),
        (204, 116),
        (186, 156),
        (160, 128),
        (136, 206),
    ]
    fringe = [each for n, tip in enumerate(tips) for each in tip * (2 - n % 2)]
    easel.blob([124, 120, 156, 62, 284, 62, 316, 120, *fringe], hair)
    with easel.layer(blur=3, opacity=0.4):
        easel.stroke([152, 108, 184, 82, 256, 82, 288, 108], "#c79a8e", 11)
    easel.line([272, 128, 298, 142], "#7fd0d6", 5)
    notebook = [196, 388, 318, 362, 350, 520, 228, 546]
    easel.shape(notebook, "#6fa8a0")
    easel.line(notebook + notebook[:2], _INK, 2)
    easel.shape([222, 402, 298, 386, 304, 414, 228, 430], "#f4f1ea")
    _forearm(easel, 356 + 530j, 310 + 452j, "#dfc197", skin)
    return _shaded(easel)


def father(mood: str) -> Easel:
    easel, skin, wool = Easel(440, 620), "#dcae8c", "#3f6655"
    _body(easel, "#59667a", skin)
    easel.shape(_whole(180, 330, 220, 364, 220, 620, 178, 620), "#39343d")
    for path in _both(
        190, 296, 158, 310, 140, 400, 150, 486, 150, 486, 188, 484, 188, 484, 184, 370
    ):
        easel.blob(path, "#e9e6dc", _INK)
    for x in (149, 255):
        easel.box(x, 456, 36, 7, "#5f8bb0")
    for path in _both(150, 120, 130, 130, 130, 186, 150, 190):
        easel.blob(path, "#8f8d92", _INK)
    _face(easel, skin, mood, eye=5.5, jaw=11, brow="#67626a", iris="#46342e")
    with easel.layer(blur=4, opacity=0.2):
        easel.blob(
            _whole(
                148,
                226,
                154,
                268,
                196,
                288,
                220,
                288,
                220,
                274,
                190,
                268,
                194,
                238,
                220,
                240,
                186,
                234,
            ),
            "#4b4a58",
        )
    _wrinkles(easel)
    easel.blob(_whole(196, 34, 136, 62, 128, 130, 128, 130), wool, _INK)
    easel.blob(_whole(200, 98, 126, 108, 126, 108, 126, 150, 126, 150, 200, 138), "#4c7a66", _INK)
    for x in range(138, 310, 12):
        drop = ((x - _MIDDLE) / 30) ** 2
        easel.line([x, 104 + drop, x, 136 + drop], wool, 3)
    _forearm(easel, 66 + 520j, 128 + 416j, "#617086", skin)
    return _shaded(easel)


_Extras = dict[str, Callable[[], Easel]]
_CAST: list[tuple[Callable[[str], Easel], Bearing, _Extras]] = [
    (hatano, Bearing(-5, -11, 2, 6), {"tea": lambda: _teacup(Easel(440, 620))}),
    (riko, Bearing(8, -12, -4, -14), {"blush": lambda: _blush(Easel(440, 580))}),
    (father, Bearing(-4, -13, -3, -16), {"tear": lambda: _tear(Easel(440, 620))}),
]


def layers() -> Iterator[tuple[str, Image.Image]]:
    """Yield each character's body, faces and extras, by their files' names."""
    for paint, bearing, extras in _CAST:
        who, body = paint.__name__, posed(paint("blank"), bearing)
        yield f"{who}/body", body
        for mood in ("", "smile", "sad", "wry", "surprised"):
            yield f"{who}/face_{mood}".rstrip("_"), added(body, posed(paint(mood), bearing))
        for name, extra in extras.items():
            yield f"{who}/{name}", posed(extra(), bearing)
