"""Text that is not set a letter at a time. Pillow's Raqm, over FriBiDi, is the reference."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, features
from support import require
from support.painting import BLUE, inked, listed, painted, renderer_for

from saisei import markup
from saisei.assets.library import Library
from saisei.render.text.family import Family
from saisei.render.text.layout import lay_out
from saisei.render.text.matching import installed_font
from saisei.render.text.unicode_rules import places_across

SIZE = (520, 90)
RENDERER = renderer_for("software")


def font_file(name):
    return require(installed_font(name), f"the font {name}").path


def written(text, at=(10, 20), **options):
    return painted(lambda canvas: canvas.text(text, at, **{"size": 32} | options), RENDERER, SIZE)


def glyphs_of(text, **options):
    command = listed(lambda canvas: canvas.text(text, (0, 0), **options)).commands[0]
    return lay_out(command.paragraph, Family(None, Library(Path()))).glyphs


def likeness(first, second):
    """Compare two pictures' ink, blurred and at one width, since hinting moves it a little."""
    cropped = (each.crop(each.getbbox()).resize((400, 30)) for each in (first, second))
    levels = [np.ravel(each.filter(ImageFilter.GaussianBlur(1.5))) for each in cropped]
    return np.corrcoef(*levels)[0, 1]


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("DejaVu Sans", "السلام عليكم يا صديقي"),
        ("DejaVu Sans", "لديك 25 (Saisei 2) و ١٢٣"),
        ("DejaVu Sans", "שלום (עולם) abc, 1,500!"),
        ("DejaVu Sans", "He said «שלום [לך]» twice"),
        ("Loma", "ผู้เล่นที่หนึ่ง น้ำขึ้นปี่"),
        ("Lohit Devanagari", "हिन्दी में क्षत्रिय कीर्ति"),
    ],
)
def test_text_is_shaped_and_ordered_as_raqm_does_it(font, text):
    require(features.check("raqm"), "FriBiDi")
    pictures = []
    for engine in (ImageFont.Layout.RAQM, ImageFont.Layout.BASIC):
        pictures.append(image := Image.new("L", SIZE))
        face = ImageFont.truetype(font_file(font), 32, layout_engine=engine)
        ImageDraw.Draw(image).text((10, 60), text, 255, face, "ls")
    ours = Image.fromarray(written(text, font=font)[:, :, 0].astype(np.uint8))
    assert likeness(ours, pictures[0]) > max(0.95, likeness(ours, pictures[1]))


@pytest.mark.parametrize("word", ["שָׁלוֹם", "مرحبًا"])
def test_a_letter_with_marks_keeps_its_place_in_a_word_that_runs_leftwards(word):
    places = places_across(word, True)
    assert places == sorted(set(places), reverse=True)


def test_the_tags_that_carry_places_do_not_change_the_order():
    from bidi import get_display

    rng = random.Random(0)
    for _ in range(300):
        text = "".join(rng.choices("abאבجد12٣,.-+$ !()", k=rng.randint(1, 14))).strip()
        for direction in "LR":
            places = places_across(text, direction == "R")
            ordered = "".join(text[n] for n in sorted(range(len(text)), key=places.__getitem__))
            shown = get_display(text, base_dir=direction)
            # From 0.7 the library also mirrors brackets, which we leave to the shaper.
            assert ordered.replace(")", "(") == shown.replace(")", "("), text


def test_a_wrapped_paragraph_reads_down_the_page_and_types_from_the_right():
    font_file("DejaVu Sans")
    glyphs = sorted(glyphs_of("אחת שתיים שלוש ארבע", width=90), key=lambda n: n.index_in_text)
    order = [(each.y, -each.x) for each in glyphs]
    assert order == sorted(order) and len({each.y for each in glyphs}) > 1


def test_a_colour_does_not_part_a_joined_word():
    plain, coloured = glyphs_of("صديقي"), glyphs_of(markup("صد[color=red]يق[/color]ي"))
    assert [(n.text, n.x) for n in plain] == [(n.text, n.x) for n in coloured]
    assert [n.index_in_text for n in coloured if n.color] == [3, 2]


def test_emoji_keep_their_colours_and_join():
    font_file("Noto Color Emoji")
    apple = written("🍏", color=BLUE)
    assert apple[:, :, 1].sum() > 1.5 * apple[:, :, 2].sum()
    assert [len(glyphs_of(each)) for each in ("👩‍🚀", "🇯🇵", "👍🏽", "1️⃣")] == [1] * 4
    plain, outlined = written("🍏"), written("🍏", outline=BLUE, outline_width=3)
    assert np.subtract(inked(outlined), inked(plain)) == pytest.approx([-3, -3, 6, 6], abs=1)


@pytest.mark.parametrize("font", ["default", "DejaVu Serif", "pixel"])
def test_bold_italics_and_sizes(font):
    font_file("DejaVu Serif")
    plain, bold, italic, large = (
        written(markup(each), font=font, size=18)[:, :, 0]
        for each in ("lH", "[b]lH[/b]", "[i]lH[/i]", "[size=200%]lH[/size]")
    )
    assert bold.sum() > 1.15 * plain.sum() and large.sum() > 3 * plain.sum()
    rows = italic[italic.any(axis=1)]
    assert np.argmax(rows[2] > 99) > np.argmax(rows[-3] > 99)


def test_a_tag_with_no_end_is_text():
    assert str(markup("Press [B] or [i], [b]now[/b]")) == "Press [B] or [i], now"


@pytest.mark.parametrize(
    "text", ["\u202eab", "ا\0\ud800ب", "ً", "😀\u200d" * 200, "א\r\n\tב\u2069)"]
)
def test_odd_scripts_are_harmless(text):
    assert written(text + " x", width=400, outline="red").any()
