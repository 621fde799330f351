"""Missing, damaged and oversized images and fonts, as `saisei run` reports them."""

import numpy as np
import pytest
from PIL import Image
from support import saisei
from support.painting import painted, quarters, renderer_for

from saisei import SaiseiError, Sheet
from saisei.render.choosing import chosen_context
from saisei.render.opengl import contexts

GAME = """
from saisei import *
class Art(Scene):
    def draw(self, canvas):
        canvas.{}
game = Game(Art, name="art", size=(32, 32))
"""


@pytest.fixture
def folder(tmp_path):
    Image.new("RGB", (16, 8), "red").save(tmp_path / "Hero.png")
    Image.new("1", (8193, 1)).save(tmp_path / "wide.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "Hero.png").read_bytes()[:50])
    (tmp_path / "empty.png").touch()
    (tmp_path / "story.ttf").write_bytes(b"not a font")
    return tmp_path


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("image('heor.png', (0, 0))", ["heor.png", "Hero.png"]),
        ("image('cut.png', (0, 0))", ["cut.png", "damaged"]),
        ("image('empty.png', (0, 0))", ["empty.png", "damaged"]),
        ("image('wide.png', (0, 0))", ["wide.png", "8192"]),
        ("image(Sheet('hero.png', 8, 8)[2], (0, 0))", ["hero.png", "16×8", "frame 2"]),
        ("image(Sheet('hero.png', 8, 8)[-1], (0, 0))", ["hero.png", "frame -1"]),
        ("panel('hero.png', (0, 0, 30, 30), border=4)", ["hero.png", "too small"]),
        ("text('a', (0, 0), font='stroy.ttf')", ["stroy.ttf", "story.ttf"]),
        ("text('a', (0, 0), font='story.ttf')", ["story.ttf", "damaged"]),
        ("text('a', (0, 0), font='story')", ["not installed", "story.ttf"]),
    ],
)
def test_bad_art_is_named(folder, call, words):
    (folder / "art.py").write_text(GAME.format(call))
    assert saisei("run", folder / "art.py", "--ticks", 1, "--draw").refused(*words)


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.png", "P"),
        ("a.png", "LA"),
        ("a.png", "I;16"),
        ("a.bmp", "RGB"),
        ("a.gif", "L"),
        ("a.jpg", "CMYK"),
        ("a.webp", "RGBA"),
    ],
)
def test_images_as_editors_save_them(tmp_path, name, mode):
    image = Image.new("RGB", (64, 64), (102, 102, 102))
    image = Image.new(mode, image.size, 102 * 257) if mode == "I;16" else image.convert(mode)
    image.save(tmp_path / name)
    renderer = renderer_for("software", tmp_path)
    drawn = painted(lambda canvas: canvas.image(name.upper(), (32, 32)), renderer)
    assert np.abs(drawn - 102).max() <= 2


@pytest.mark.parametrize(
    ("draw", "fix"),
    [
        (lambda canvas: canvas.image(quarters, (0, 0)), "Call it"),
        (lambda canvas: canvas.image(Sheet("a", 1, 1).animation([0]), (0, 0)), "animation.at"),
        (lambda canvas: canvas.text("a" * 100_001, (0, 0)), "100,000"),
    ],
)
def test_a_mistake_says_the_fix_and_the_next_frame_is_whole(renderer, draw, fix):
    painted(lambda canvas: canvas.clear("red"), renderer)
    with pytest.raises(SaiseiError, match=fix):
        painted(draw, renderer)
    assert (painted(lambda canvas: canvas.clear("red"), renderer) == (255, 0, 0)).all()


class Driver:
    def __init__(self, name):
        self.info = {"GL_RENDERER": name}


def no_driver():
    raise contexts.NoContextError("no driver")


def test_opengl_is_the_default_only_on_a_real_gpu(monkeypatch):
    monkeypatch.setattr(contexts, "may_have_gpu", lambda: True)
    gpu, mesa = Driver("AMD Radeon RX 6600 (radeonsi, LLVM 15)"), Driver("llvmpipe (LLVM 15)")
    assert chosen_context("auto", lambda: gpu) is gpu
    assert chosen_context("opengl", lambda: mesa) is mesa
    assert chosen_context("software", lambda: gpu) is None
    assert chosen_context("auto", lambda: mesa) is chosen_context("auto", no_driver) is None
