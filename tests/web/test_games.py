"""The bundled games and the templates, played in Chromium by keys and by touch."""

import base64

import numpy as np
import pytest
import soundfile
from support import ROOT, eventually, program, saisei

from saisei.finding import bundled_names

pytestmark = pytest.mark.browsers
TEMPLATES = sorted(each.name for each in (ROOT / "src/saisei/tools/new/templates").iterdir())
_RECORDED = """
frames = driver.playing.timeline.recording.frames
held = {name for frame in frames for player in frame.players for name in player.held}
sorted(held)
"""
# With no GPU a frame can take seconds. Its calls are still checked, and test_pictures.py draws.
_FILL_NOTHING = """
const draw = WebGL2RenderingContext.prototype.drawElements;
WebGL2RenderingContext.prototype.drawElements = function (...quads) {
  this.enable(this.RASTERIZER_DISCARD);
  draw.apply(this, quads);
  this.disable(this.RASTERIZER_DISCARD);
};
"""
_VERIFY = """
import base64, pathlib
from saisei.timeline.playback import Playback

pathlib.Path("/tmp/given.replay").write_bytes(base64.b64decode({replay!r}))
playback = Playback(pathlib.Path("/tmp/given.replay"), host.definition, seekable=False)
[playback.verify(), playback.verified > 0]
"""


@pytest.fixture(scope="module")
def launcher(site):
    program("npm")
    assert saisei("demo", "--site", site.folder / "all games").status == 0
    return f"{site.address}/all games/"


def play_and_verify(browser, address, game):
    """Whatever the keys and the fingers did, the desktop must do the same with them."""
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=_FILL_NOTHING)
    browser.play(address)
    start = browser.script("return document.querySelector('#touch').hidden")
    browser.press("Enter", "ArrowRight", "z")
    assert start and {"confirm", "move.right"} <= set(browser.python(_RECORDED))

    browser.resize(420, 300, phone=True)
    browser.tap((210, 100))
    assert "click" in browser.python(_RECORDED)
    if browser.script("return document.querySelector('#touch .stick')"):
        x, y = browser.middle_of("#touch .stick")
        browser.fingers("Start", (x, y))
        browser.fingers("Move", (x - 50, y))
        eventually(lambda: "move.left" in browser.python(_RECORDED))
        browser.fingers("End")
    browser.wait_ticks(20)
    browser.tap("#menu summary")
    browser.tap("#replay")
    result = saisei("replay", browser.downloaded("*.replay"), "--game", game, "--verify", "--json")
    assert result.json["verified"] and result.json["tick"] > 20
    assert browser.problems() == []


@pytest.mark.xdist_group("launcher")
@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_game_is_played_and_verifies_the_desktops_replays(
    browser, launcher, name, tmp_path
):
    browser.resize(420, 300)
    browser.post("/url", url=launcher)
    address = browser.script(f"return document.querySelector('a[href^={name}]').href")
    play_and_verify(browser, address, name)

    browser.script("document.body.dataset.state = 'ended'")
    today = tmp_path / "today.replay"
    assert saisei("run", name, "--ticks", 600, "--input", "bot", "--record", today).status == 0
    for replay in (today, *ROOT.glob(f"tests/fixtures/formats/version1/{name}.replay")):
        code = _VERIFY.format(replay=base64.b64encode(replay.read_bytes()))
        assert browser.python(code) == [None, True], replay


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_is_played(browser, site, tmp_path, template):
    game = tmp_path / f"my_{template}"
    assert saisei("new", game, "--template", template).status == 0
    browser.resize(420, 300)
    play_and_verify(browser, site.build(game), game)


@pytest.mark.xdist_group("launcher")
def test_a_desktops_replay_verifies_and_music_starts_at_the_first_gesture(browser, site, launcher):
    replay = site.folder_of(launcher) / "storm" / "best run.replay"
    run = saisei("run", "storm", "--ticks", 400, "--input", "bot", "--record", replay, "--json")
    browser.resize(320, 240)
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=_FILL_NOTHING)
    browser.play(f"{launcher}storm/index.html#replay=best run")
    assert browser.script("return saisei.sound.context") is None
    browser.script(
        """const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
          const samples = this.buffer.getChannelData(0);
          if (this.loop) window.loudest = samples.reduce((a, b) => Math.max(a, b));
          start.apply(this, when);
        };"""
    )
    browser.press("ArrowUp", "ArrowUp", "ArrowUp")
    eventually(lambda: browser.data("replay") != "playing")
    assert (browser.data("replay"), browser.tick) == ("verified", 400)
    assert browser.python("host.modes[-1].playback.checksum()") == run.json["checksum"]
    browser.press("Escape")
    assert eventually(lambda: browser.script("return window.loudest")) > 0.05


def test_a_storys_folder_plays_with_no_python_and_never_waits_for_a_voice(browser, site, tmp_path):
    assert saisei("new", tmp_path / "tale", "--template", "story").status == 0
    story = (tmp_path / "tale" / "story").rename(tmp_path / "My tale")
    door = story / "door.txt"
    door.write_text(door.read_text("utf-8").replace("door.\n", "door. [voice=knock]\n"), "utf-8")
    soundfile.write(story / "knock.flac", np.random.default_rng(0).random(132_300) / 4, 44_100)
    browser.devtools(
        "Page.addScriptToEvaluateOnNewDocument",
        source="""XMLHttpRequest.prototype.send = () => console.error("Python waited for a file");
        const start = AudioBufferSourceNode.prototype.start;
        window.heard = [];
        AudioBufferSourceNode.prototype.start = function (...when) {
          heard.push(this.buffer.duration);
          start.apply(this, when);
        };""",
    )
    browser.resize(420, 300)
    address = site.build(story)
    assert [*site.folder_of(address).glob("media/*")]
    play_and_verify(browser, address, story)
    assert 3 in browser.script("return heard")
