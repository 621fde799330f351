"""Paints the images in levels/. Run it with `python -m saisei.games.platformer.make_art`."""

from math import pi, sin
from pathlib import Path

from PIL import Image, ImageDraw

from saisei import Random
from saisei.games.platformer import sprites
from saisei.games.platformer.sprites import PALETTE

SIDE, COLUMNS = 16, 16
_GRASS = ("#c4f26b", "#7ed957", "#7ed957", "#56b551", "#3f9b4f")
_EARTH, _EDGE = ("#8a5a44", "#7a4c3c", "#9c6b4c"), "#4a2f38"
_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8  # the sides on which a ground tile meets the air
_WIDE, _TALL = 480, 280  # of a backdrop


def _blank(width: int = SIDE, height: int = SIDE) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    return image, ImageDraw.Draw(image)


def _sprite(text: str) -> Image.Image:
    (image, pen), rows = _blank(), text.split()
    for y, row in enumerate(rows, SIDE - len(rows)):
        for x, letter in enumerate(row):
            if letter != ".":
                pen.point((x, y), PALETTE[letter])
    return image


def _earth(seed: int, surface: int | None = None, rise: int = 0) -> Image.Image:
    """Grass grows along a line that starts at `surface` and drops by `rise` for each pixel."""
    (image, pen), rng = _blank(), Random(seed)
    pen.rectangle((0, 0, SIDE, SIDE), _EARTH[0])
    for _ in range(7):
        x, y = rng.randrange(14), rng.randrange(15)
        pen.rectangle((x, y, x + rng.randint(1, 2), y + rng.randint(0, 1)), rng.choice(_EARTH[1:]))
    if surface is not None:
        for x in range(SIDE):
            top = (surface or 0) + rise * x
            blades = [*_GRASS, *_GRASS[-1:] * (0, 1, 2, 1, 0, 0, 1, 0)[x % 8], _EDGE]
            pen.line((x, -SIDE * 2, x, top - 1), (0, 0, 0, 0))
            for depth, color in enumerate(blades):
                pen.point((x, top + depth), color)
    return image


def _ground(open_sides: int) -> Image.Image:
    image = _earth(open_sides, 0 if open_sides & _UP else None)
    pen, top = ImageDraw.Draw(image), 5 if open_sides & _UP else 0
    for side, x in ((_LEFT, 0), (_RIGHT, SIDE - 1)):
        if open_sides & side:
            pen.line((x, top, x, SIDE), _EDGE)
            if top:
                pen.line((x, 1, x, top), _GRASS[-1])
                pen.point((x, 0), (0, 0, 0, 0))
    if open_sides & _DOWN:
        pen.line((0, SIDE - 1, SIDE, SIDE - 1), _EDGE)
    return image


def _bricks(face: str, light: str, mortar: str, cracked: bool = False) -> Image.Image:
    image, pen = _blank()
    pen.rectangle((0, 0, SIDE, SIDE), mortar)
    for x, y in ((0, 0), (-8, 8), (8, 8)):
        pen.rectangle((x, y, x + 14, y + 6), face)
        pen.line((x, y, x + 14, y), light)
    if cracked:
        pen.line((4, 0, 6, 3, 4, 6), mortar)
        pen.line((12, 1, 10, 4, 13, 9, 11, 14), mortar)
        pen.line((0, 15, 15, 15), PALETTE["k"])
    return image


def _coin(half: int) -> Image.Image:
    image, pen = _blank()
    pen.ellipse((7 - half, 3, 8 + half, 12), PALETTE["y"], PALETTE["Y"])
    pen.line((7, 5, 7, 9), PALETTE["w"])
    return image


def _water(phase: int | None) -> Image.Image:
    image, pen = _blank()
    for x in range(SIDE):
        top = -1 if phase is None else round(4 + 1.4 * sin((x + 4 * phase) * pi / 8))
        pen.line((x, top, x, SIDE), "#2b7fc4d8")
        pen.point((x, top), "#d8f6ff")
    return image


def _gate() -> Image.Image:
    image, pen = _blank()
    for x in (2, 6, 10):
        pen.rectangle((x, -1, x + 3, SIDE), "#e8ecf8", PALETTE["k"])
    pen.rectangle((1, 6, 14, 9), "#b8bfd4", PALETTE["k"])
    return image


def _clock() -> Image.Image:
    """The way out, two tiles tall."""
    image, pen = _blank(SIDE, 2 * SIDE)
    pen.rounded_rectangle((1, 8, 14, 40), 2, PALETTE["T"], PALETTE["k"])
    pen.rounded_rectangle((4, 17, 11, 40), 3, PALETTE["y"], PALETTE["k"])
    pen.ellipse((0, 0, 15, 15), PALETTE["t"], PALETTE["k"])
    pen.ellipse((2, 2, 13, 13), PALETTE["w"])
    pen.line((7, 4, 7, 8, 10, 8), PALETTE["k"])
    return image


def _tree() -> Image.Image:
    """Three tiles wide, and four tall."""
    (image, pen), rng = _blank(3 * SIDE, 4 * SIDE), Random(3)
    pen.polygon((21, 30, 26, 30, 27, 60, 30, 63, 17, 63, 20, 60), PALETTE["T"])
    pen.line((25, 36, 26, 62), _EDGE, 2)
    for color, lift, reach in (
        ("#2c7552", 0, 11),
        ("#3f9b4f", 3, 9),
        ("#62c25a", 6, 6),
        (_GRASS[0], 9, 1),
    ):
        for x, y in ((12, 28), (35, 28), (24, 31), (16, 17), (31, 17), (24, 13)):
            x += rng.randint(-1, 1) - lift // 3
            pen.ellipse((x - reach, y - lift // 2 - reach, x + reach, y - lift // 2 + reach), color)
    return image


def tiles() -> Image.Image:
    """Return the tileset's image. levels/tiles.tsx says what each tile is."""
    things = {name: _sprite(text) for name, text in sprites.THINGS.items()}
    slopes = [_earth(20, 15, -1), _earth(21, 0, 1), _earth(22, -1, -1), _earth(23, -16, 1)]
    stones = [_bricks("#9aa2bd", "#c9cfe2", "#565b7c"), _bricks("#4a4f70", "#565b7c", "#383b58")]
    rows = [
        [_ground(sides) for sides in range(16)],
        [*slopes, _earth(24), _earth(25), *stones, _bricks("#dcb87a", "#f6e0ac", "#8a6444", True)]
        + [
            things[name]
            for name in ("plank", "spikes", "spring", "tuft", "flowers", "mushroom", "stone")
        ],
        [*map(_coin, (4, 3, 1, 3)), *map(_water, (0, 1, 2, 3, None))],
        [_sprite(sprites.FOX + legs) for legs in sprites.FOX_LEGS]
        + [_sprite(sprites.BEETLE + legs) for legs in sprites.BEETLE_LEGS],
        [
            *(things[name] for name in ("hourglass", "lever", "plate", "sign")),
            _gate(),
            things["plank"],
        ],
    ]
    sheet = Image.new("RGBA", (COLUMNS * SIDE, 6 * SIDE))
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            sheet.paste(tile, (x * SIDE, y * SIDE))
    sheet.paste(_clock(), (12 * SIDE, 4 * SIDE))
    sheet.paste(_tree(), (13 * SIDE, 2 * SIDE))
    return sheet


def _ridge(seed: int, waves: dict[int, int], firs: int = 0) -> Image.Image:
    """A pale skyline that repeats, for a layer to tint. `waves` gives each one's height."""
    (image, pen), rng = _blank(_WIDE, _TALL), Random(seed)
    phases = {count: rng.uniform(0, 2 * pi) for count in waves}

    def height(x: int) -> float:
        swings = (
            size * abs(sin(x * count * pi / _WIDE + phases[count])) for count, size in waves.items()
        )
        return 30 + sum(swings)

    for x in range(_WIDE):
        pen.line((x, height(x), x, _TALL), "#ebebeb")
        pen.line(
            (x, height(x), x, height(x) + max(0, 14 * (height(x) - height(x + 4)) / 4)), "white"
        )
    for _ in range(firs):
        x, tall = rng.randrange(_WIDE), rng.randint(14, 30)
        for middle in (x - _WIDE, x, x + _WIDE):
            for tier in range(3):
                top, half = height(x) - tall + tier * tall / 4, tall / 7 + tier * 2
                foot = top + tall / 1.8
                pen.polygon((middle, top, middle + half, foot, middle - half, foot), "#ebebeb")
    return image


def _clouds() -> Image.Image:
    (image, pen), rng = _blank(_WIDE, 110), Random(8)
    for x, y in ((50, 40), (190, 85), (300, 30), (400, 66)):
        for puff in range(-2, 3):
            radius = 17 - 4 * abs(puff) + rng.randint(-2, 2)
            box = x + puff * 14 - radius, y - radius, x + puff * 14 + radius, y + radius
            pen.pieslice(box, 180, 360, "white")
        pen.rounded_rectangle((x - 42, y - 2, x + 42, y + 3), 3, "#e4ecf8")
    return image


def images() -> dict[str, Image.Image]:
    """Return every image, by its file's name."""
    return {
        "tiles.png": tiles(),
        "clouds.png": _clouds(),
        "mountains.png": _ridge(1, {3: 60, 7: 22, 17: 6}),
        "hills.png": _ridge(5, {2: 26, 5: 10}, firs=46),
    }


if __name__ == "__main__":
    for name, made in images().items():
        made.save(Path(__file__).with_name("levels") / name, optimize=True)
