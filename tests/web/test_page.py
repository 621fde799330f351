"""What the page does around a game, seen in Chromium."""

import shutil
import time
import wave
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import eventually, saisei
from support.browser import chromium

pytestmark = [pytest.mark.browsers, pytest.mark.xdist_group("page")]
BACKGROUND = [0x20, 0x40, 0x60]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = shutil.copytree(
        Path(__file__).with_name("sample"), tmp_path_factory.mktemp("a") / "yard"
    )
    noise = np.random.default_rng(0).integers(200, 256, (400, 400, 3), np.uint8)
    Image.fromarray(noise).save(made / "wall.png")
    with wave.open(str(made / "tune.wav"), "wb") as file:
        file.setparams((1, 2, 44_100, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(88_200) / 20) * 9000).astype("<i2").tobytes())
    return made


@pytest.fixture(scope="module")
def yard(site, folder):
    return site.build(folder)


def before_each_page(browser, source):
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=source)


def corner(browser):
    return browser.screenshot()[470, 5].tolist()


def test_saves_the_store_and_settings_survive_a_reload_and_travel_as_files(
    browser, yard, folder, tmp_path
):
    browser.play(yard)
    assert browser.script("return document.title").endswith('"alert(1)"> & $code')
    assert browser.script("return document.images.length") == 0
    browser.python("host.settings.music = 0.25; host.apply_settings()")
    browser.script("window.marker = 1")
    browser.press("z", "ArrowRight", "F5")
    assert browser.script("return window.marker") == 1, "F5 reloaded the page"
    saved = browser.python("list(world.scene.ship)")
    assert saved[0] > 80

    browser.play(yard)
    assert browser.python("[world.store['shots'], host.settings.music]") == [1, 0.25]
    assert browser.python("world.scene.shots") == 0
    browser.press("F9")
    assert browser.python("[world.scene.shots, *world.scene.ship]") == [1, *saved]
    assert browser.python("[each.name for each in host.profile.replays()]") == ["last"]

    browser.click("#menu summary")
    browser.click("#save")
    later = tmp_path / "later.save"
    there = "run", folder, "--load", browser.downloaded("*.save"), "--save", later, "--json"
    tick = saisei(*there, "--ticks", 5000).json["tick"]
    browser.drop(later)
    eventually(lambda: browser.tick >= tick, 10)
    assert browser.python("world.scene.shots") == 1

    (tmp_path / "<b>notes.txt").write_text("no save at all")
    browser.drop(tmp_path / "<b>notes.txt")
    assert "<b>notes.txt cannot be opened" in eventually(lambda: browser.text("#notice"))
    browser.wait_ticks(30)

    browser.key("Tab", True)
    time.sleep(0.5)
    browser.key("Tab", False)
    eventually(lambda: browser.python("driver.playing._rewinder is None"))
    assert "rewound" in browser.python(
        "[n[0] for each in driver.playing.timeline.recording.frames for n in each.notices]"
    )
    assert browser.script("return indexedDB.databases()")[0]["name"] == "saisei:yard"
    assert browser.problems() == []


def test_it_fits_the_window_and_takes_fingers_pads_and_an_input_method(browser, yard):
    before_each_page(browser, "window.pads = []; navigator.getGamepads = () => pads")
    browser.play(yard)
    browser.resize(400, 800, density=2.5, phone=True)
    browser.tap((100, 400))
    assert browser.script("return document.querySelector('canvas').width") == 1000
    assert browser.python("list(world.scene.clicked)") == [40, 60]
    assert browser.middle_of("[data-action=fire]") == (360, 400)
    assert browser.python("import game; game.PROMPTS") == ["Stick", "Fire", "Tap", "T"]
    browser.fingers("Start", (80, 690), (360, 400))
    browser.wait_ticks(3)
    browser.fingers("End")
    x, y, shots = browser.python("[*world.scene.ship, world.scene.shots]")
    assert (x, shots) == (80, 1) and y > 60

    browser.script("pads.push({index: 0, connected: true, axes: [-1, 0], buttons: [{value: 1}]})")
    browser.wait_ticks(5)
    browser.script("pads.pop()")
    browser.wait_ticks(2)
    assert browser.python("[world.scene.ship.x < 80, world.scene.shots]") == [True, 2]
    assert browser.python("list(world.input.move)") == [0, 0]

    browser.resize(640, 480)
    browser.click((5, 5))
    assert browser.python("import game; game.PROMPTS[2]") == "Click"
    browser.press("t", "a")
    browser.devtools("Input.imeSetComposition", text="にほ", selectionStart=2, selectionEnd=2)
    eventually(lambda: browser.python("host.devices.composing") == "にほ")
    browser.devtools("Input.insertText", text="日本")
    browser.press("Backspace", "Space")
    assert browser.python("world.scene.typed") == "a日本\b "

    browser.press("F11")
    eventually(lambda: browser.python("host.window.fullscreen"))


def test_it_waits_while_hidden_and_survives_a_lost_context(browser, yard):
    browser.play(yard)
    first = browser.call("GET", "/window")
    browser.script(
        """window.ticks = [];
        document.onvisibilitychange = () => ticks.push(+document.body.dataset.tick);"""
    )
    browser.post("/window", handle=browser.post("/window/new", type="tab")["handle"])
    browser.play(yard)
    browser.press("z", "F5")
    browser.post("/window", handle=first)
    hidden, shown = eventually(lambda: browser.script("return ticks.length == 2 && ticks"))
    assert hidden == shown
    eventually(lambda: browser.python("world.store.get('shots')") == 1)  # from the other tab

    browser.script(
        """const context = document.querySelector('canvas').getContext('webgl2');
        window.loser = context.getExtension('WEBGL_lose_context');
        loser.loseContext();"""
    )
    browser.wait_frames()
    assert corner(browser) != BACKGROUND
    browser.script("loser.restoreContext()")
    browser.wait_ticks(3)
    assert corner(browser) == BACKGROUND


def test_large_files_come_after_the_first_frame_and_never_change_the_simulation(
    browser, yard, folder
):
    before_each_page(
        browser,
        """const real = fetch, opened = new Promise((open) => (window.letThrough = open));
        window.fetch = async (url, ...rest) => {
          if (`${url}`.startsWith("media/")) await opened;
          return real(url, ...rest);
        };
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
          window.heard = [this.buffer.duration, when[1]];
          start.apply(this, when);
        };""",
    )
    browser.play(yard)
    browser.press("z", "z", "m", "r")
    browser.wait_ticks(30)
    assert browser.python("world.scene.wall") == zlib.crc32((folder / "wall.png").read_bytes())
    assert corner(browser) == BACKGROUND and browser.script("return window.heard") is None
    browser.script("letThrough()")
    eventually(lambda: min(corner(browser)) >= 200)
    seconds, skipped = eventually(lambda: browser.script("return window.heard"))
    assert seconds == 2 and skipped > 0

    browser.press("l")
    assert browser.data("state") == "failed" and "lost.wav is missing" in browser.text("#sentence")


def test_in_a_frame_with_no_storage_it_plays_and_its_keys_scroll_nothing(browser, site, yard):
    (site.folder / "host.html").write_text(
        f'<body style="height: 900vh"><iframe src="{yard}" width="400" height="300"></iframe>'
    )
    before_each_page(
        browser, "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    browser.post("/url", url=f"{site.address}/host.html")
    browser.post("/frame", id=0)
    assert browser.settled() == "playing"
    assert "blocks storage" in browser.text("#notice")
    browser.click((200, 250))
    browser.press("Space", "ArrowDown", "PageDown", "F5", "z", "F9")
    assert browser.python("[world.scene.shots, world.scene.ship.y > 60]") == [1, True]
    assert browser.script("return parent.scrollY") == 0


@pytest.fixture
def unused_browser(tmp_path):
    """A browser that has stored anything remembers the room that it had."""
    with chromium(tmp_path) as started:
        yield started


def test_full_storage_gives_a_sentence_and_a_crash_gives_its_lines_and_replay(
    unused_browser, site, yard, folder
):
    browser = unused_browser
    browser.devtools("Storage.overrideQuotaForOrigin", origin=site.address, quotaSize=1)
    browser.play(f"{yard}#replay=../elsewhere")
    assert "does not lie beside this page" in browser.text("#notice")
    browser.press("F5")
    eventually(lambda: "storage is full" in browser.text("#notice"))

    browser.press("f")
    lines = browser.text("#lines")
    assert (
        'game.py", line' in lines and 'raise ValueError("<img' in lines and "saisei/" not in lines
    )
    assert browser.script("return document.images.length") == 0
    browser.click("#crash-replay")
    again = saisei("replay", browser.downloaded("*.replay"), "--game", folder, "--verify")
    assert again.status == 1 and "ValueError: <img" in again.err


@pytest.mark.parametrize(
    ("pattern", "sentence"),
    [("game-*.bin", "is missing from the server"), ("runtime/*/pads.js", "scripts of this game")],
)
def test_a_missing_file_gives_a_sentence(browser, site, yard, pattern, sentence):
    copy = shutil.copytree(site.folder_of(yard), site.folder / f"without {len(pattern)}")
    next(copy.glob(pattern)).unlink()
    assert browser.open(f"{site.address}/{copy.name}/") == "failed"
    assert sentence in browser.text("#sentence")


def test_no_webgl2_gives_a_sentence(yard, tmp_path):
    with chromium(tmp_path, "--disable-3d-apis") as browser:
        assert browser.open(yard) == "failed"
        assert "needs WebGL2" in browser.text("#sentence")
