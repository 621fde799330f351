from contextlib import closing

import pytest
from support import ROOT, eventually, saisei

from saisei import Game, press
from saisei.finding import bundled_names, find_game
from saisei.timeline.profile import Profile
from saisei.tools.launcher.previews import Previews, blurb
from saisei.tools.launcher.shelf import SIZE, Listing, Shelf


@pytest.fixture
def installed_game(tmp_path, monkeypatch):
    """The walker, as an installed game that every process finds."""
    (tmp_path / "walker.py").write_text((ROOT / "tests/support/walker.py").read_text())
    (details := tmp_path / "walker-1.dist-info").mkdir()
    (details / "METADATA").write_text("Name: walker\nVersion: 1\n")
    (details / "entry_points.txt").write_text("[saisei.games]\nwalker = walker:game\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")


@pytest.mark.slow
def test_pictures_are_made_from_the_games_once_and_a_broken_one_is_passed_over(
    installed_game, tmp_path
):
    with closing(Previews(["nothing", "walker"], tmp_path)) as previews:
        eventually(lambda: not previews.busy)
        assert previews.picture("nothing") is None
    again = Previews(["walker"], tmp_path)
    assert not again.busy
    pixels = again.picture("walker").painter.__wrapped__(None)
    assert pixels[69, 69].tolist() == [255, 165, 0, 255]
    assert (again.title("walker"), blurb("walker")) == ("walker", "An installed game.")


def test_each_bundled_card_has_its_games_own_title(tmp_path):
    with closing(Previews(bundled_names(), tmp_path)) as previews:
        for name in bundled_names():
            assert previews.title(name) == find_game(name)._definition.title


def test_keys_wheel_and_mouse_reach_every_card():
    listings = [Listing(name=str(number), blurb="") for number in range(11)]
    session = Game(lambda: Shelf(listings=listings), name="shelf", size=SIZE).start()
    session.step(press("move.down"), ticks=60)
    session.step(press("move.right"), ticks=60)
    session.step(press("confirm"))
    assert session.world.scene.chosen == "10"
    session.step(press(wheel=1), ticks=30)
    session.step(press("click", pointer=(500, 200)))
    assert session.world.scene.chosen == "1"


def test_demo_opens_the_launcher_which_plays_a_game_and_comes_back(installed_game, desktop):
    def next_window():
        desktop.window = eventually(
            lambda: set(desktop._find_window().split()) - {desktop.window}
        ).pop()
        desktop.xdotool("windowfocus", "--sync", desktop.window)

    desktop.launch("demo")
    eventually(lambda: desktop.screenshot().getpixel((5, 5))[:3] != (0, 0, 0))
    desktop.key(*["Down"] * 5, *["Right"] * 2, "Return")  # installed games come last
    next_window()
    eventually(lambda: desktop.screenshot().getpixel((100, 100))[:3] == (255, 165, 0))
    desktop.key("Escape")
    eventually(lambda: desktop.screenshot().getpixel((100, 100))[:3] != (255, 165, 0))
    desktop.key("Up", "Return", "Down", "Return")  # Quit, and yes
    next_window()
    assert desktop.close() == 0
    assert Profile("walker").replays()


@pytest.mark.slow
def test_demo_with_no_display_lets_the_bot_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    outcome = saisei("demo")
    assert outcome.status == 0 and "no display" in outcome.out and "is verified" in outcome.out
    assert (tmp_path / "saisei-demo.png").read_bytes().startswith(b"\x89PNG")
