"""Every example, played and drawn in the browser, against the desktop and its software renderer."""

import base64
import io
import runpy
import shutil

import numpy as np
import pytest
from PIL import Image, ImageFilter
from support import ROOT, eventually
from support.browser import chromium

from saisei.render.text.lettering import Lettering

pytestmark = [pytest.mark.browsers, pytest.mark.xdist_group("examples")]
EXAMPLES = sorted((ROOT / "examples").glob("[0-9][0-9]_*.py"))
MAKER = runpy.run_path(ROOT / "examples/make_pictures.py")
KITS = sorted(each.parent.name for each in (ROOT / "src/saisei/kits").glob("*/__init__.py"))
# docs/web.md states these: the mean difference in levels, and the share of pixels that are far off.
# The browser has a rasteriser of its own for glyphs, which also spaces them a little otherwise.
TOLERANCES = {"with no text": (0.25, 0.001), "whole": (4, 0.04)}
FAR_LEVELS = 48
ROUNDING = 1  # level, by which a translucent panel differs in the desktop's OpenGL too
_PLAY = """
import base64, pathlib, msgspec
from saisei.finding import find_game
from saisei.host.web.window import Window
from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.timeline.playback import Playback

pathlib.Path("/tmp/run.replay").write_bytes(base64.b64decode({replay!r}))
definition = definition_of(find_game("/game/{name}"))
playback = Playback(pathlib.Path("/tmp/run.replay"), definition, seekable=False)
divergence = playback.verify()
driver.posed = Window(definition), stepping.draw(playback.world)
[divergence, playback.checksum()]
"""
_DRAW = """
import base64
window, frame = driver.posed
if {hides_text}:
    from saisei.render.text.lettering import Lettering

    real, Lettering.stamps = Lettering.stamps, lambda *arguments: []
    window.restore()
png = window.png(frame)
if {hides_text}:
    Lettering.stamps = real
not window.renderer.is_incomplete and base64.b64encode(png).decode()
"""
# The page avoids instanced draws where there is no GPU. One of the two pictures uses them.
_CLAIM_A_GPU = """
const gl = document.querySelector("#screen").getContext("webgl2");
const real = WebGL2RenderingContext.prototype.getExtension.bind(gl);
const claims = arguments[0];
gl.getExtension = (name) => (claims && name === "WEBGL_debug_renderer_info" ? null : real(name));
"""


@pytest.fixture(scope="module")
def page(site, tmp_path_factory):
    """One page that holds every example, with its own game stopped."""
    folder = tmp_path_factory.mktemp("all") / "examples"
    shutil.copytree(ROOT / "examples", folder, ignore=shutil.ignore_patterns("[0-9]*.png"))
    imports = "".join(f"import saisei.kits.{each}\n" for each in KITS)
    (folder / "game.py").write_text(imports + EXAMPLES[0].read_text("utf-8"), "utf-8")
    with chromium(tmp_path_factory.mktemp("downloads")) as browser:
        browser.play(site.build(folder))
        browser.script("document.body.dataset.state = 'ended'")
        yield browser


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.stem)
def test_an_example_has_the_same_state_and_nearly_the_same_picture(
    page, example, tmp_path, monkeypatch
):
    game, session = MAKER["posed"](example)
    session.save_replay(tmp_path / "run.replay")
    replay = base64.b64encode((tmp_path / "run.replay").read_bytes())
    page.script(_CLAIM_A_GPU, False)
    assert page.python(_PLAY.format(replay=replay, name=example.name)) == [None, session.checksum()]
    for name, (most_mean, most_far) in reversed(TOLERANCES.items()):
        with monkeypatch.context() as patch:
            if name != "whole":
                page.script(_CLAIM_A_GPU, True)
                patch.setattr(Lettering, "stamps", lambda *arguments: [])
            mean, far = difference(page, example, game, session, name != "whole", tmp_path)
        print(f"{example.stem}, {name}: mean {mean:.2f}, far {far:.2%}")
        assert mean <= most_mean and far <= most_far, name
    # The build compiled the kernels of its own game alone, and not those of every example.
    problems = page.problems()
    assert problems == [] or ("kernel" in example.stem and "as plain Python" in problems[0])


def difference(page, example, game, session, hides_text, folder):
    png = base64.b64decode(eventually(lambda: page.python(_DRAW.format(hides_text=hides_text))))
    pictures = (
        MAKER["picture_of"](example, game, session),
        Image.open(io.BytesIO(png)).convert("RGB"),
    )
    for name, each in zip(("software", "web"), pictures, strict=True):
        each.save(folder / f"{name}{'-no-text' * hides_text}.png")
    ours, theirs = (np.asarray(each.filter(ImageFilter.BoxBlur(1)), int) for each in pictures)
    apart = abs(ours - theirs)
    return np.maximum(apart - ROUNDING, 0).mean(), (apart.max(axis=2) > FAR_LEVELS).mean()
