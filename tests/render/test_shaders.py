"""A game's own GLSL."""

import warnings

import numpy as np
import pytest
from support.painting import QUARTERS, listed, painted, quarters, renderer_for, rgb

from saisei import AssetError, Shader, Vec
from saisei.assets.library import Library
from saisei.render.filters.glsl import compile_error, source_of

SWAP = """// café
uniform float amount;
void main() {
    color = texture(picture, uv).bgra * amount;
}
"""


def shaded(shader, box=(8, 8, 16, 8)):
    def draw(canvas):
        canvas.clear((9, 9, 9))
        with canvas.group(box, filters=shader):
            canvas.image(quarters(), box[:2], anchor="topleft")

    return draw


@pytest.fixture
def opengl(tmp_path):
    return renderer_for("opengl", tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        SWAP.encode(),
        SWAP.replace("\n", "\r\n").encode("utf-8-sig"),
        SWAP.replace("\n", "\r").encode("cp1252"),
        f"#version 300 es\nin vec2 uv;\nout vec4 color;\nuniform sampler2D picture;{SWAP}".encode(),
    ],
)
def test_a_shader_changes_its_group_alone(opengl, tmp_path, data):
    (tmp_path / "swap.glsl").write_bytes(data)
    expected = np.full((64, 64, 3), 9)
    expected[8:16, 8:24] = QUARTERS[:, :, ::-1]
    assert (painted(shaded(Shader("Swap.glsl", amount=1)), opengl) == expected).all()


def test_it_knows_its_box_and_the_time_even_off_the_edge(opengl):
    shader = Shader("void main() { color = vec4(uv * size / 255.0, time / 10.0, 1.0); }")
    pixels = rgb(opengl, listed(shaded(shader, (-20, 10, 60, 90)), tick=120))
    assert abs(pixels[30, 5] - (25.5, 20.5, 51)).max() <= 1


@pytest.mark.parametrize(
    ("declared", "used", "value", "expected"),
    [
        ("vec3 a", "a", "#336699", (51, 102, 153)),
        ("highp vec2 b, a", "a, b.x", Vec(1, 0.2), (255, 51, 0)),
        ("int a", "float(a) / 255.0", 7.0, (7, 7, 7)),
        ("bool a", "a", True, (255, 255, 255)),
        ("ivec2 a", "a, 0", (0, 1), (0, 255, 0)),
        ("float a[3]", "a[0], a[1], a[2]", np.array([0.2, 0.4]), (51, 102, 0)),
        ("vec2 a[8]", "a[1], a[0].x", [Vec(1, 0), (0.2, 0.4)] * 4, (51, 102, 255)),
        ("mat2 a", "a[1], 0", [[0, 0], [1, 0.2]], (255, 51, 0)),
        ("sampler2D a", "texture(a, vec2(0.1))", quarters(), (255, 0, 0)),
        ("float a", "1.0", 3, (255, 255, 255)),  # which the compiler drops
    ],
)
def test_uniforms_of_each_kind(opengl, declared, used, value, expected):
    code = f"uniform {declared};\nvoid main() {{ color = vec4(vec3({used}), 1.0); }}"
    assert tuple(painted(shaded(Shader(code, a=value)), opengl)[9, 9]) == expected


def test_a_uniform_that_is_left_out_is_not_the_last_frames(opengl):
    assert painted(shaded(Shader(SWAP, amount=1)), opengl)[9, 9, 2] == 255
    assert painted(shaded(Shader(SWAP)), opengl)[9, 9, 2] == 9


def test_software_draws_it_plain_with_one_warning():
    renderer = renderer_for("software")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for amount in (1, 2, 3):
            pixels = painted(shaded(Shader(SWAP, amount=amount)), renderer)
    assert (pixels[8:16, 8:24] == QUARTERS).all()
    assert len(caught) == 1 and "--renderer opengl" in str(caught[0].message)


@pytest.mark.parametrize("mistake", ["colour = vec4(1.0);", "color = = 1;", "#wrong"])
def test_a_compile_error_names_the_line(opengl, tmp_path, mistake):
    text = f"#version 330\n/* one\n two */\nvoid main() {{\n  {mistake}\n}}\n"
    (tmp_path / "bad.glsl").write_text(text)
    with pytest.raises(AssetError, match=rf"(?s)^bad.glsl, line 5: \S.*{mistake[:6]}"):
        painted(shaded(Shader("bad.glsl")), opengl)
    assert painted(shaded(Shader(SWAP, amount=1)), opengl)[9, 9, 2] == 255


@pytest.mark.parametrize(
    "log", ["0(4) : error C1008: no", "ERROR: 0:4: no", "0:2(1): warning: so\n0:4(9): error: no"]
)
def test_each_drivers_way_of_naming_a_line(tmp_path, log):
    error = compile_error(source_of(Shader(SWAP), Library(tmp_path)), log)
    assert str(error).startswith("the shader, line 4: no\n    color =")


@pytest.mark.parametrize(
    ("shader", "words"),
    [
        (Shader(SWAP, amout=1), "no uniform amout.*amount"),
        (Shader(SWAP, amount=(1, 2)), "amount is float"),
        (Shader(SWAP, amount="much"), "amount is float"),
        (Shader(SWAP, time=1), "given time already"),
        (Shader("uniform sampler2D noise;" + SWAP), "needs an image"),
        (Shader("\n"), "no main"),
        (Shader("\nfloat a = −1.0;" + SWAP), "line 2"),
        (Shader("/*" * 200_000 + SWAP), "too long"),
        (Shader("../out.glsl"), "outside the game's folder"),
        (Shader("gone.glsl"), "missing"),
    ],
)
def test_mistakes_are_named_in_either_back_end(renderer, shader, words):
    with pytest.raises(AssetError, match=words):
        painted(shaded(shader), renderer)
