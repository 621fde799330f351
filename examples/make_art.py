"""Writes the image file that the examples load."""

from pathlib import Path

from PIL import Image, ImageColor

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


if __name__ == "__main__":
    folder = Path(__file__).with_name("art")
    folder.mkdir(exist_ok=True)
    cat_sheet().save(folder / "cat.png")
