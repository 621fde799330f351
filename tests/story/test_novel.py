import msgspec
import pytest
from support import ROOT, eventually, saisei
from support.stories import QUICK, begin, follow

from saisei.finding import find_game
from saisei.kits.story.files.loading import load_book
from saisei.kits.story.player.layout import BAR, Layout
from saisei.kits.story.player.preferences import ENDINGS, LANGUAGE
from saisei.kits.story.player.reader import Reader
from saisei.sim.numbers.geometry import Rect
from saisei.timeline.profile import Profile
from saisei.timeline.saves import read_save

FOLDER = ROOT / "src" / "saisei" / "games" / "novel"


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_ending_is_reached_in_each_language(language):
    report = saisei("story", "check", FOLDER, "--json").json
    assert len(report["endings"]) == 3 and not report["never_read"] + report["never_set"]
    for ending, options in report["endings"].items():
        session = begin(find_game("novel"), QUICK | {LANGUAGE: language})
        assert follow(session, options) == ending
        lines = [str(each.speech.text) for each in session.world.scene.telling.history]
        assert {each.isascii() for each in lines} == {language == "en"}


@pytest.mark.slow
def test_it_is_deterministic():
    assert saisei("check", "novel", "--ticks", 200, "--input", "bot", "--json").json["passed"]


def test_the_screens_follow_the_language_at_once(hosted):
    rig = hosted(find_game("novel"))
    rig.key("return", "escape")
    rig.pick("Settings")
    rig.key("right")
    assert "文字の速さ" in rig.words()
    rig.key("escape")
    assert "再開" in rig.words()
    rig.pick("Save")
    rig.key("return")
    assert "スロット 1 にセーブしました。" in rig.words()
    rig.key("escape")
    rig.pick("Title screen")
    rig.turn(35)
    assert "つづきから" in rig.words()
    rig.key("down", "return")
    rig.turn(60)
    assert "駅を閉じる手順は" in rig.words()


def test_it_is_read_to_an_ending_in_a_window_with_a_save_a_load_and_a_rollback(desktop):
    profile, game = Profile("novel"), find_game("novel")._definition
    for key, value in (QUICK | {"story.skip unread": True}).items():
        profile.put(key, msgspec.msgpack.encode(value))
    profile.flush()

    def moments_in(slot):
        scene = read_save(profile.slot_path(slot), game)[1].scene
        return len(scene.telling.history) if isinstance(scene, Reader) else 0

    def press_until(condition, key):
        return eventually(lambda: desktop.key(key) or condition())

    def moments():
        """Look into the running game through a quick save."""
        profile.slot_path("quick").unlink(missing_ok=True)
        press_until(profile.slot_path("quick").exists, "F5")
        return moments_in("quick")

    def is_shaded():
        return min(desktop.screenshot().getpixel((30, 20))) > 150

    def open_screen(name):
        look = load_book(FOLDER / "story").look()
        eventually(lambda: not is_shaded())
        desktop.click(
            *map(round, Layout(Rect(0, 0, 1280, 720), look).bar_button(BAR.index(name)).center)
        )
        eventually(is_shaded)

    desktop.launch("play", "novel")
    press_until(lambda: moments() >= 2, "Return")
    open_screen("Save")
    press_until(profile.slot_path("1").exists, "Return")
    desktop.key("Escape")
    eventually(lambda: not is_shaded())
    kept = moments_in("1")
    press_until(lambda: moments() > kept + 1, "Return")
    further = moments()
    desktop.click(600, 100, 4)
    eventually(lambda: moments() == further - 1)
    open_screen("Load")
    desktop.key("Down")  # past the quick save
    desktop.key("Return")
    eventually(lambda: moments() == kept)
    desktop.xdotool("keydown", "ctrl")
    press_until(lambda: ENDINGS in Profile("novel").store, "Return")
    assert desktop.close() == 0
