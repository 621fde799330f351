import shutil
from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont
from support import require
from support.painting import BLUE, RED, WHITE, inked, listed, painted, renderer_for

from saisei import markup
from saisei.assets.library import Library
from saisei.render.text.breaking import line_ends
from saisei.render.text.family import Family
from saisei.render.text.layout import lay_out

SIZE = (240, 100)
FAMILY = Family(None, Library(Path()))
RENDERER = renderer_for("software")


def system_font(name):
    return require(pygame.sysfont.match_font(name), f"the font {name}")


def written(text, at=(10, 30), renderer=RENDERER, **options):
    return painted(lambda canvas: canvas.text(text, at, **options), renderer, SIZE)


def laid_out(text, **options):
    command = listed(lambda canvas: canvas.text(text, (0, 0), **options)).commands[0]
    return lay_out(command.paragraph, FAMILY)


def broken(text, columns):
    ends = line_ends(text, [1] * len(text), columns)
    return [text[start:end] for start, end in pairwise([0, *ends])]


@pytest.mark.parametrize(
    ("columns", "lines"),
    [
        (9, ["the quick ", "brown fox"]),
        (7, ["a well-", "known ", "fact"]),
        (4, ["a ", "supe", "rb ", "day"]),
        (9, ["one\n", "\n", "two"]),
        (5, ["これは猫", "だ。犬だ。"]),
        (4, ["彼らは", "言った"]),
        (3, ["彼は", "「猫」", "と"]),
        (4, ["そのコー", "ヒー"]),
        (5, ["これは", "Pytho", "nです"]),
        (4, ["それ", "は……猫"]),
        (10, ["Il dit ", "« oui » et"]),
        (9, ["Il dit ", "« non »"]),
        (12, ["« Tu viens ", "ici ? »"]),
        (8, ["Er sagt ", "»ja« und ", "geht"]),
        (6, ["안녕 ", "하세요오"]),
        (8, ["costs ", "$1,000"]),
        (30, ["a " * 3, "b" * 28]),
    ],
)
def test_where_lines_break(columns, lines):
    assert broken("".join(lines), columns) == lines


WORDS = ["猫", "あ", "「犬」", "だ。", "きょ", "カー", "（注）", "word ", "it, "]


@given(st.lists(st.sampled_from(WORDS), min_size=1), st.integers(5, 12))
def test_lines_fit_lose_nothing_and_keep_kinsoku(words, columns):
    lines = broken("".join(words), columns)
    assert "".join(lines) == "".join(words)
    for line in lines:
        assert 0 < len(line.rstrip()) <= columns
        assert line[0] not in "」。ょー）, " and line[-1] not in "「（"


def test_a_games_font_file_draws_as_pillow_does(tmp_path):
    path = shutil.copy(system_font("DejaVu Serif"), tmp_path / "Story.ttf")
    image, font = Image.new("RGB", SIZE), ImageFont.truetype(path, 20, layout_engine=0)
    ImageDraw.Draw(image).text((10, 50), "Hello, moon", font=font, anchor="ls")
    drawn = written(
        "Hello, moon", size=20, renderer=renderer_for("software", tmp_path, font="story.TTF")
    )
    assert np.abs(drawn - np.asarray(image)).max() <= 2


def test_a_missing_glyph_comes_from_another_font():
    system_font("BIZ UDPGothic")
    cat, dog, nothing = (written(each, size=30) for each in "猫犬\U0010fffd")
    assert not np.array_equal(cat, dog) and not np.array_equal(cat, nothing)
    assert np.array_equal(written("a", font="No Such Font, default"), written("a"))


def test_alignment_and_anchors():
    left, _, width, _ = inked(written("HHH"))
    assert inked(written("HHH", width=200, align="right"))[0] == pytest.approx(210 - width, abs=2)
    x, y, _, height = inked(written("HHH", (120, 50), anchor="center"))
    assert (x + width / 2, y + height / 2) == pytest.approx((120, 50), abs=1)
    assert left == pytest.approx(10, abs=2)
    assert laid_out("a\r\nb\rc\nd", size=20, line_height=1.5).height == 4 * 30


def test_wrapped_text_stays_within_its_width():
    x, _, width, height = inked(written("the quick brown fox jumps over it", width=110))
    assert x + width <= 120 and height > 40


def test_an_outline_surrounds_inline_colours():
    text = markup("H[color=red]H[/color]H")
    plain, outlined = written(text, size=40), written(text, size=40, outline=BLUE, outline_width=3)
    assert np.subtract(inked(outlined), inked(plain)).tolist() == [-3, -3, 6, 6]
    reds, whites = (np.nonzero((outlined == color).all(axis=2))[1] for color in (RED, WHITE))
    assert whites.min() < reds.min() < reds.max() < whites.max()


@given(st.lists(st.sampled_from(["[color=red]", "[/color]", "｜", "a", "《b》", "{x}", "[[", "{"])))
def test_a_players_text_is_never_markup(parts):
    name = "".join(parts)
    for text in (markup("<{name}>", name=name, x="!"), "<" + markup("") + name + ">"):
        assert str(text) == f"<{name}>"
        assert not any(span.color or span.ruby for span in text.spans)
    assert "".join(glyph.text for glyph in laid_out(name).glyphs) == name


def test_markup_leaves_alone_what_it_does_not_know():
    assert str(markup("[Enter] {x} 《c》 a｜b [/color]")) == "[Enter] {x} 《c》 a｜b [/color]"
    assert str(markup("[[color=red] {{x} ｜｜a《b》", x=1)) == "[color=red] {x} ｜a《b》"


def test_ruby_sits_over_its_word_and_is_not_counted():
    system_font("BIZ UDPGothic")
    text = markup("あの｜漢字《かんじ》だ")
    assert (len(text), str(text)) == (5, "あの漢字だ")
    glyphs = {glyph.text: glyph for glyph in laid_out(text, size=20, width=70).glyphs}
    assert glyphs["の"].y < glyphs["か"].y < glyphs["漢"].y == glyphs["字"].y
    assert glyphs["漢"].x <= glyphs["か"].x < glyphs["じ"].x <= glyphs["字"].x + 10
    assert glyphs["か"].size == 10


def test_a_typewriter_counts_characters_and_never_moves_them():
    text = markup("one [color=red]two[/color] three")
    steps = [
        written(text, width=70, align="center", reveal=count) for count in range(len(text) + 1)
    ]
    assert not steps[0].any() and np.array_equal(steps[-1], written(text, width=70, align="center"))
    for character, (before, after) in zip(str(text), pairwise(steps), strict=True):
        assert (after >= before).all() and (after > before).any() == (character != " ")


def test_an_effect_moves_and_fades_each_character(renderer):
    moved = written("H H", renderer=renderer, effect=lambda index: (3, -5, index == 0))
    assert np.abs(moved - written("H", (13, 25))).max() <= 1


@pytest.mark.parametrize(
    "text", ["", "\0\x1b", "\ud800", "\n\n", "\u0301", "e\u0301\ufe0f\t\u200d"]
)
def test_odd_text_is_harmless(text):
    assert written(text + "\nx", width=0, outline="red").any()


def test_a_long_text_is_drawn_only_where_it_shows():
    page = written("line\n" * 3000, (0, -20 * 1500))
    assert np.array_equal(page, written("line\n" * 7, (0, -20)))
