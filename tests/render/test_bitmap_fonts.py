import string
import struct

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from support.painting import inked, painted, renderer_for

from saisei import AssetError
from saisei.render.text.pixel_font import pixel_font

SIZE = (120, 60)
BDF = """STARTFONT 2.1
FONT -x-tiny-medium-r-normal--8-80-75-75-p-40-iso10646-1
SIZE 8 75 75
FONTBOUNDINGBOX 9 8 0 -2
STARTPROPERTIES 5
PIXEL_SIZE 8
FONT_ASCENT 6
FONT_DESCENT 2
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 2
STARTCHAR j
ENCODING 106
SWIDTH 500 0
DWIDTH 4 0
BBX 2 4 1 -2
BITMAP
40
40
40
80
ENDCHAR
STARTCHAR cat
ENCODING 29483
SWIDTH 1000 0
DWIDTH 10 0
BBX 9 2 0 3
BITMAP
FF80
A080
ENDCHAR
ENDFONT
"""
GLYPHS = [(65, 0, 0, 3, 4, 0, 1, 5, 0, 15), (0x732B, 4, 0, 2, 6, 1, 0, 4, 0, 15)]
FIELDS = ("id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl")
ENTRIES = [
    ("info", {"face": "A <b> font", "size": -8}),
    ("common", {"lineHeight": 9, "base": 5, "packed": 0}),
    ("page", {"id": 0, "file": "my page.png"}),
    *(("char", dict(zip(FIELDS, each, strict=True))) for each in GLYPHS),
    ("kerning", {"first": 65, "second": 65, "amount": -1}),
]


def pairs(values, quote):
    return " ".join(
        f'{k}="{v}"' if quote or isinstance(v, str) else f"{k}={v}" for k, v in values.items()
    )


BLOCKS = [
    struct.pack("<h12x", -8) + b"A\0",
    struct.pack("<5H5x", 9, 5, 8, 8, 1),
    b"my page.png\0",
    b"".join(struct.pack("<IHHHHhhhBB", *each) for each in GLYPHS),
    struct.pack("<IIh", 65, 65, -1),
]
TEXT = "\r\n".join(f"{kind} {pairs(values, False)}" for kind, values in ENTRIES)
FORMS = {
    "text": TEXT.encode("utf-8-sig"),
    "xml": f"<font>{''.join(f'<{k} {pairs(v, True)}/>' for k, v in ENTRIES)}</font>".encode(),
    "binary": b"BMF\3"
    + b"".join(struct.pack("<BI", n, len(b)) + b for n, b in enumerate(BLOCKS, 1)),
}


def written(folder, text, font, **options):
    renderer = renderer_for("software", folder, font=font)
    return painted(lambda canvas: canvas.text(text, (10, 10), **options), renderer, SIZE)


def ink(picture):
    x, y, width, height = inked(picture)
    return picture[y : y + height, x : x + width, 0] > 0


def with_page(folder, data, page=None):
    (folder / "fonts").mkdir()
    (folder / "fonts/a.fnt").write_bytes(data)
    (page or Image.new("RGBA", (8, 8), (255, 128, 0, 255))).save(folder / "fonts/my page.png")
    return folder


def test_a_bdf_font_draws_as_freetype_does_and_doubles(tmp_path):
    (tmp_path / "tiny.bdf").write_text(BDF)
    image, font = (
        Image.new("RGB", SIZE),
        ImageFont.truetype(tmp_path / "tiny.bdf", 8, layout_engine=0),
    )
    ImageDraw.Draw(image).text((10, 20), "j猫j", font=font)
    expected = ink(np.asarray(image))
    assert np.array_equal(ink(written(tmp_path, "j猫j", "tiny.bdf", size=8)), expected)
    doubled = ink(written(tmp_path, "j猫j", "Tiny.BDF", size=17))
    assert np.array_equal(doubled, expected.repeat(2, 0).repeat(2, 1))


@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_bmfont_with_kerning_and_colour(form, tmp_path):
    page = Image.new("RGBA", (8, 8), (255, 128, 0, 255))
    page.putpixel((7, 7), (0, 0, 0, 0))
    picture = written(with_page(tmp_path, FORMS[form], page), "AA猫", "fonts/a.fnt", size=8)
    rows = ["".join(".#"[int(each)] for each in row) for row in ink(picture)]
    assert rows == ["..........##", *["###.###...##"] * 4, "..........##"]
    assert picture.max(axis=(0, 1)).tolist() == [255, 128, 0]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.bdf", BDF.replace("A080", "zz80"), "a.bdf, line 32"),
        ("a.bdf", BDF[:-20], "middle of a glyph"),
        ("a.bdf", BDF.replace("BBX 2 4", "BBX 2 99999"), "at most 1024"),
        ("a.bdf", "Hello", "no characters"),
        ("fonts/a.fnt", TEXT.replace("x=4", "x=40"), "line 5 .* outside its page"),
        ("fonts/a.fnt", TEXT.replace("base=5", ""), "lacks 'base'"),
        ("fonts/a.fnt", TEXT.replace("my page", "no page"), "no page.png is missing"),
        ("fonts/a.fnt", FORMS["binary"][:-3].decode("latin-1"), "cut short"),
    ],
    ids=range(8),
)
def test_a_damaged_font_is_named(name, data, words, tmp_path):
    (with_page(tmp_path, b"") / name).write_bytes(data.encode("latin-1"))
    with pytest.raises(AssetError, match=words):
        written(tmp_path, "A", name)


def test_no_two_letters_of_the_pixel_font_look_alike():
    font, letters = pixel_font(), string.printable[:94] + "àáâãäåçèéêëíîïñóöøúüýÉÖÜßœłčšž"
    covers = [font.cover(9, each, 0, False) for each in letters]
    assert len({(pixels.tobytes(), pixels.shape, corner) for pixels, corner in covers}) == len(
        letters
    )


@pytest.mark.parametrize("size", [6, 9, 14])
def test_a_pixel_art_game_gets_the_pixel_font_unless_it_names_another(size):
    def drawn(font):
        renderer = renderer_for("software", pixel_art=True, font=font)
        return painted(lambda canvas: canvas.text("SE", (10, 10), size=size), renderer, SIZE)

    assert ink(drawn(None)).shape == (7, 10) and len(np.unique(drawn(None))) == 2
    assert len(np.unique(drawn("default"))) == 2 < len(np.unique(drawn("smooth")))
