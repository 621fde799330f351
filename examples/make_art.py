"""Writes the image files that the examples load."""

from pathlib import Path
from random import Random

from PIL import Image, ImageColor, ImageDraw

INKS = {"o": "#ef7d57", "d": "#b13e53", "w": "#f4f4f4", "k": "#1a1c2c", "p": "#ffcd75"}
BODY = """
.........o....o.
.oo......op..po.
oo.......oodooo.
o.......oooooooo
o.......ooEooEoo
oo......oooowdww
.oodododoooowww.
..odododooooww..
..oooooooooww...
..ooowwwwooww...
"""
LEGS = {
    "together": ("..oo.d...d.oo...", "..oo.d...d.oo...", "..ww.w...w.ww..."),
    "apart": (".ooo.d...d.ooo..", ".oo...d.d...oo..", "ww....w.w....ww."),
    "crossed": ("..dooo...oood...", ".d..oo...oo..d..", ".w...ww.ww...w.."),
}
FRAMES = [("k", "together"), ("d", "together"), ("k", "apart"), ("k", "crossed")]


def cat_sheet() -> Image.Image:
    sheet = Image.new("RGBA", (16 * len(FRAMES), 16))
    for number, (eye, legs) in enumerate(FRAMES):
        for y, row in enumerate([*BODY.replace("E", eye).split(), *LEGS[legs]], start=3):
            for x, letter in enumerate(row, start=16 * number):
                if letter in INKS:
                    sheet.putpixel((x, y), ImageColor.getrgb(INKS[letter]))
    return sheet


def courtyard_tiles() -> Image.Image:
    """Grass, flowers, paving, a trellis, and two of it overgrown."""
    rng, tiles = Random(1), Image.new("RGBA", (96, 16))
    pen = ImageDraw.Draw(tiles)
    pen.rectangle((0, 0, 31, 15), "#8fc15c")
    for n in range(30):
        x, y = n % 2 * 16 + int(rng.random() * 15), int(rng.random() * 15)
        pen.line((x, y, x, y + 1), "#7bae50")
        if n % 10 == 1:
            pen.point((x, y), "#fff8e0")
    pen.rectangle((32, 0, 47, 15), "#cdbf9c")
    for box in ((32, 0, 46, 6), (32, 8, 38, 14), (40, 8, 47, 14)):
        pen.rectangle(box, "#ece0c0")
    for left in (48, 64, 80):
        pen.rectangle((left + 7, 0, left + 8, 15), "#9a6c44")
        pen.rectangle((left, 2, left + 15, 4), "#c08f5a")
    for n in range(26):
        x, y = 64 + n % 2 * 16 + int(rng.random() * 13), int(rng.random() * 13)
        pen.ellipse((x, y, x + 3, y + 3), ("#3d8048", "#5fa34c", "#b99be8")[n // 10])
    return tiles


def hill_sheet() -> Image.Image:
    """Earth, grass, a slope, a ledge and a coin."""
    sheet = Image.new("RGBA", (80, 16))
    pen = ImageDraw.Draw(sheet)
    pen.polygon((32, 15, 47, 0, 47, 15), "#56b551")
    pen.line((32, 15, 47, 0), "#c4f26b", 2)
    pen.rectangle((0, 0, 31, 15), "#56b551")
    pen.rectangle((16, 0, 31, 1), "#c4f26b")
    pen.rectangle((48, 0, 63, 4), "#c9975b", "#7d5136")
    pen.ellipse((67, 3, 76, 12), "#ffe066", "#e0a030")
    return sheet


def hexagon_sheet() -> Image.Image:
    """Sea, sand, meadow and forest."""
    sheet = Image.new("RGBA", (4 * 56, 64))
    for number, color in enumerate(("#2b7fc4", "#e8d28a", "#7ec860", "#2f7d52")):
        circle = number * 56 + 27.5, 31.5, 30.5
        ImageDraw.Draw(sheet).regular_polygon(circle, 6, 30, color)
    return sheet


NIGHT, DUSK, GLOW, LIGHT = "#081820", "#346856", "#88c070", "#e0f8d0"


def beacon_pictures() -> dict[str, Image.Image]:
    """The story in stories/beacon has four shades of green."""
    rng, space, cabin = Random(3), Image.new("RGB", (640, 180), NIGHT), Image.new("RGB", (320, 180))
    pen = ImageDraw.Draw(space)
    for _ in range(220):
        pen.point((rng.randrange(640), rng.randrange(180)), rng.choice((DUSK, DUSK, GLOW, LIGHT)))
    pen.circle((500, 110), 52, GLOW)
    pen.circle((488, 102), 40, LIGHT)
    for y in (84, 98, 122, 136):
        pen.line((458 + abs(y - 110) // 4, y, 542 - abs(y - 110) // 4, y + 6), DUSK, 2)
    pen.rectangle((236, 96, 262, 132), DUSK, GLOW)
    pen.rectangle((208, 108, 290, 116), NIGHT, GLOW)
    pen.line((249, 96, 249, 72), GLOW)
    pen.circle((249, 70), 3, LIGHT)
    pen = ImageDraw.Draw(cabin)
    pen.rectangle((0, 0, 320, 180), DUSK)
    for x in range(0, 320, 40):
        pen.rectangle((x + 2, 2, x + 38, 148), outline=NIGHT)
    cabin.paste(space.crop((420, 40, 590, 140)), (24, 36))
    pen.rectangle((22, 34, 195, 137), outline=GLOW, width=3)
    pen.rectangle((0, 150, 320, 180), NIGHT)
    for x in range(8, 320, 12):
        pen.rectangle((x, 156, x + 4, 158), rng.choice((DUSK, GLOW, LIGHT)))
    unit = {name: Image.new("RGBA", (64, 96)) for name in ("body", "face", "face_glad", "aerial")}
    pen = ImageDraw.Draw(unit["body"])
    pen.rounded_rectangle((12, 58, 51, 104), 6, GLOW, NIGHT, 2)
    pen.rounded_rectangle((4, 16, 59, 58), 8, LIGHT, NIGHT, 2)
    pen.rounded_rectangle((11, 23, 52, 51), 4, NIGHT)
    pen.rectangle((24, 68, 39, 78), DUSK, NIGHT)
    for x in (20, 38):
        ImageDraw.Draw(unit["face"]).rectangle((x, 31, x + 5, 39), GLOW)
        ImageDraw.Draw(unit["face_glad"]).line((x - 1, 36, x + 3, 31, x + 7, 36), LIGHT, 2)
    ImageDraw.Draw(unit["face_glad"]).line((26, 43, 29, 46, 35, 46, 38, 43), LIGHT)
    ImageDraw.Draw(unit["aerial"]).line((32, 16, 32, 6), NIGHT, 2)
    ImageDraw.Draw(unit["aerial"]).circle((32, 5), 4, LIGHT, NIGHT)
    return {"space": space, "cabin": cabin} | {f"unit/{name}": unit[name] for name in unit}


if __name__ == "__main__":
    for name, picture in beacon_pictures().items():
        picture.save(Path(__file__).parent / "stories" / "beacon" / "pictures" / f"{name}.png")
    folder = Path(__file__).with_name("art")
    folder.mkdir(exist_ok=True)
    cat_sheet().save(folder / "cat.png")
    hill_sheet().save(folder / "hill.png")
    hexagon_sheet().save(folder / "hexagons.png")
    courtyard_tiles().save(folder / "courtyard.png")
