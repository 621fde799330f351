"""Families, weights and styles, as Windows, macOS and this machine have them."""

import subprocess

import pytest
from support import program, require

from saisei.render.text.matching import Installed, best_face, families_in, installed_font

STYLES = {
    "Yu Gothic": ["Light", "Bold", "Medium", "Regular"],
    "Yu Gothic UI": ["Semilight", "Regular"],
    "Hiragino Sans": [f"W{number}" for number in range(10)],
    "Noto Sans": ["Condensed", "Italic", "Thin", "Regular", "Bold Italic", "SemiBold", "Bold"],
}
FAMILIES = {
    family.lower().replace(" ", ""): [Installed("", 0, family, each) for each in styles]
    for family, styles in STYLES.items()
}


@pytest.mark.parametrize(
    ("name", "bold", "expected"),
    [
        ("Yu Gothic", False, "Yu Gothic/Regular"),
        ("yugothic", True, "Yu Gothic/Bold"),
        ("Yu Gothic Light", True, "Yu Gothic/Light"),
        ("Yu Gothic UI", False, "Yu Gothic UI/Regular"),
        ("Hiragino Sans", False, "Hiragino Sans/W4"),
        ("Hiragino Sans Bold", False, "Hiragino Sans/W7"),
        ("Hiragino Sans W3", False, "Hiragino Sans/W3"),
        ("Noto Sans", False, "Noto Sans/Regular"),
        ("Noto Sans Semi-Bold", False, "Noto Sans/SemiBold"),
        ("Noto Sans Bold Oblique", False, "Noto Sans/Bold Italic"),
        ("Noto Sans Condensed", False, "Noto Sans/Condensed"),
        ("Noto Sans JP", False, None),
    ],
)
def test_a_name_finds_its_family_and_the_nearest_style(name, bold, expected):
    face = best_face(FAMILIES, name, bold)
    assert (face and f"{face.family}/{face.style}") == expected


@pytest.mark.parametrize(
    ("name", "pattern"),
    [("DejaVu Sans", "DejaVu Sans"), ("DejaVu Serif Bold", "DejaVu Serif:bold")],
)
def test_fontconfig_agrees(name, pattern):
    command = [program("fc-match"), "--format", "%{file}", pattern]
    expected = subprocess.run(command, capture_output=True, text=True).stdout
    require("DejaVu" in expected, "the DejaVu fonts")
    assert installed_font(name).path == expected


def test_a_damaged_font_is_passed_over(tmp_path):
    (tmp_path / "broken.ttf").write_bytes(b"ttcf" + bytes(99))
    assert families_in([tmp_path / "broken.ttf"]) == {}
