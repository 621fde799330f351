"""Paints the templates' pictures: `python -m saisei.tools.new.art`."""

from PIL import Image, ImageDraw

from saisei.tools.new import TEMPLATES


def tiles() -> Image.Image:
    """Return grass, earth, a plank, a coin and a flag, 16 pixels square, in a row."""
    sheet = Image.new("RGBA", (80, 16))
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((0, 0, 31, 15), "#8a5a3c")
    for x, y in ((3, 9), (11, 12), (19, 3), (27, 7), (22, 12)):
        pen.rectangle((x, y, x + 1, y), "#6e452e")
    pen.rectangle((0, 0, 15, 3), "#58b647")
    pen.line((0, 0, 15, 0), "#8fdc5f")
    for x in range(0, 16, 4):
        pen.line((x, 4, x + 1, 4), "#58b647")
    pen.rectangle((32, 0, 47, 4), "#d9a066", "#8a5a3c")
    pen.ellipse((52, 3, 60, 12), "#ffd23f", "#c98a1b")
    pen.line((56, 6, 56, 9), "#c98a1b")
    pen.rectangle((67, 0, 68, 15), "#f4f4f4")
    pen.polygon(((69, 0), (78, 3), (69, 7)), "#e8505b")
    return sheet


def lighthouse(sky: str, glow: str, sea: str, *, lit: bool) -> Image.Image:
    """Return a background, painted at twice its size and shrunk to smooth it."""
    size = 2560, 1440
    fade = Image.linear_gradient("L").resize(size)
    image = Image.composite(Image.new("RGB", size, glow), Image.new("RGB", size, sky), fade)
    pen, rock = ImageDraw.Draw(image, "RGBA"), "#11152b"
    pen.rectangle((0, 900, *size), sea)
    if lit:
        pen.polygon(((1900, 330), (0, 120), (0, 620)), "#fff3b030")
    pen.polygon(((1300, 1440), (1560, 900), (1760, 820), (2560, 780), (2560, 1440)), rock)
    pen.polygon(((1810, 830), (1850, 380), (1950, 380), (1990, 820)), "#c9cde0")
    pen.polygon(((1827, 640), (1836, 540), (1964, 540), (1973, 640)), "#b5475a")
    pen.rectangle((1860, 290, 1940, 370), "#fff3b0" if lit else "#56608a")
    pen.rectangle((1830, 366, 1970, 386), rock)
    pen.polygon(((1840, 292), (1900, 230), (1960, 292)), rock)
    return image.reduce(2)


if __name__ == "__main__":
    tiles().save(TEMPLATES / "platformer" / "tiles.png")
    pictures = TEMPLATES / "story" / "story" / "pictures"
    lighthouse("#0c1130", "#3d4a8a", "#151c40", lit=True).save(pictures / "night.png")
    lighthouse("#6f86c4", "#ffb36b", "#4f6a9c", lit=False).save(pictures / "dawn.png")
