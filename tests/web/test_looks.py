"""What the examples do not show of looks and sound in a browser."""

import pytest
from support import eventually
from support.browser import chromium

pytestmark = [pytest.mark.browsers, pytest.mark.xdist_group("looks")]
GAME = """
from saisei import Game, Scene, Tone

class Hum(Scene):
    def update(self, world):
        world.audio.loop("hum", Tone("sine", 441, 1), pitch=min(world.tick, 12), pan=0.5)

game = Game(Hum, name="hum", size=(64, 64))
"""
DRAW = """
from saisei import *
from saisei.host.web.window import Window
from saisei.render.raster import pixels_of
from saisei.sim.picture.recorder import draw_list_of

@picture(20, 20)
def lamp(canvas):
    canvas.rect((5, 5, 10, 10), "red")
    canvas.filter(Bloom(2, radius=3))

canvas = Canvas((64, 64))
with canvas.group(filters={filters}):
    canvas.image(lamp(), (10, 10))
try:
    frame = Window(world._definition).renderer.render(draw_list_of(canvas))
    found = pixels_of(frame)[10, 16, :3].tolist()
except AssetError as error:
    found = str(error)
found
"""
LISTEN = """
const connect = AudioNode.prototype.connect;
window.nodes = [];
AudioNode.prototype.connect = function (...targets) {
  nodes.push(this);
  return connect.apply(this, targets);
};
"""


@pytest.fixture(scope="module")
def page(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hum")
    (folder / "game.py").write_text(GAME)
    with chromium(tmp_path_factory.mktemp("downloads")) as browser:
        browser.play(site.build(folder))
        yield browser


def test_a_loop_pans_and_changes_pitch(page):
    page.script(LISTEN)
    page.press("z")
    levels = "return nodes.flatMap((each) => (each.playbackRate ?? each.gain)?.value ?? [])"
    eventually(lambda: 2 in page.script(levels))
    left, right, rate = page.script(levels)
    assert (left / right, rate) == (pytest.approx(0.5), 2)


def test_a_picture_can_be_filtered(page):
    red, green, blue = page.python(DRAW.format(filters="()"))
    assert 60 < red < 220 and green == blue == 0


def test_arrays_matrices_and_images_reach_a_shader(page):
    code = (
        "uniform vec2 a[3]; uniform mat2 b; uniform sampler2D c; uniform bool d;"
        "void main() { color = vec4(a[1].y, b[1].x, texture(c, vec2(0.5)).r * float(d), 1.0); }"
    )
    shader = f"Shader({code!r}, a=[(0, 0), (0, 0.2)], b=[(0, 0), (0.4, 0)], c=lamp(), d=True)"
    assert page.python(DRAW.format(filters=shader)) == [51, 102, 255]


def test_a_compile_error_names_the_line(page):
    code = "// one\nvoid main() {\n  float a = 1;\n}"
    error = page.python(DRAW.format(filters=f"Shader({code!r})"))
    assert error.startswith("the shader, line 3: ") and error.endswith("float a = 1;")
