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

pytestmark = [pytest.mark.browsers, pytest.mark.xdist_group("examples")]
EXAMPLES = sorted((ROOT / "examples").glob("[0-9][0-9]_*.py"))
KITS = sorted(each.parent.name for each in (ROOT / "src/saisei/kits").glob("*/__init__.py"))
# docs/web.md states these. The browser has a rasteriser of its own for glyphs and polygons.
MEAN_LEVELS, FAR_LEVELS, FAR_SHARE = 2.5, 48, 0.01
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
png = window.png(frame)
not window.renderer.is_incomplete and base64.b64encode(png).decode()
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
def test_an_example_has_the_same_state_and_nearly_the_same_picture(page, example, tmp_path):
    game, session = runpy.run_path(ROOT / "examples/make_pictures.py")["posed"](example)
    session.save_replay(tmp_path / "run.replay")
    replay = base64.b64encode((tmp_path / "run.replay").read_bytes())
    assert page.python(_PLAY.format(replay=replay, name=example.name)) == [None, session.checksum()]
    png = base64.b64decode(eventually(lambda: page.python(_DRAW)))
    pictures = Image.fromarray(game.screenshot(session)), Image.open(io.BytesIO(png)).convert("RGB")
    for name, each in zip(("software", "web"), pictures, strict=True):
        each.save(tmp_path / f"{name}.png")
    ours, theirs = (np.asarray(each.filter(ImageFilter.BoxBlur(1)), int) for each in pictures)
    apart = abs(ours - theirs)
    mean, far = apart.mean(), (apart.max(axis=2) > FAR_LEVELS).mean()
    print(f"{example.stem}: mean {mean:.2f}, far {far:.2%}")
    assert page.problems() == []
    assert mean <= MEAN_LEVELS and far <= FAR_SHARE
