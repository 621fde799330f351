import re

import pygame
import pytest
from support.games import make_game
from support.walker import Walker, walker

from saisei import Game, Pool, Scene, State, script
from saisei.host.overlay import OUTLINE
from saisei.host.replay_mode import ReplayMode
from saisei.sim.picture.colors import rgba
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile


def walk(rig, ticks):
    rig.down("right")
    rig.turn(ticks)
    rig.up("right")
    rig.turn()


def typed(rig, text):
    rig.post(pygame.TEXTINPUT, text=text)
    rig.turn(2)


def verifies(rig):
    rig.playing.keep_replay("check")
    playback = Playback(rig.profile.replay_path("check"), rig.host.definition)
    return playback.verify() is None and playback.checksum() == rig.playing.session.checksum()


def test_f5_saves_and_f9_loads(hosted):
    rig = hosted(walker())
    walk(rig, 10)
    rig.key("f5")
    assert (rig.scene.notices, rig.world.slots) == ([("saved", "quick")], ["quick"])
    walk(rig, 10)
    rig.key("f9")
    assert (rig.scene.position.x, rig.scene.notices) == (120, [("loaded", "quick")])
    assert rig.world.slots == ["quick"]
    assert verifies(rig)
    (entry,) = rig.profile.slots()
    assert entry.header.thumbnail.startswith(b"\x89PNG") and entry.header.date


def test_a_missing_or_damaged_slot_is_reported_and_the_game_goes_on(hosted):
    rig = hosted(walker())
    rig.key("f9")
    assert "no save named 'quick'" in rig.words()
    rig.key("f5")
    path = rig.profile.slot_path("quick")
    path.write_bytes(path.read_bytes()[:-9])
    rig.key("f9")
    assert rig.scene.notices[-1] == ("failed", "quick")


@pytest.mark.parametrize(
    ("options", "saving_keys"),
    [
        ({"host_keys": {"save": "f2"}}, ["f2"]),
        ({"host_keys": {"save": None}}, []),
        ({"host_keys": False}, []),
        ({"actions": {"magic": "f5"}}, []),
    ],
)
def test_host_keys_are_rebound_switched_off_or_yielded_to_the_game(hosted, options, saving_keys):
    rig, saved = hosted(walker(**options)), []
    for key in ("f5", "f2"):
        rig.key(key)
        saved += [key] * len(rig.scene.notices)
        rig.scene.notices.clear()
    assert saved == saving_keys


def test_holding_the_rewind_key_runs_backwards_and_play_goes_on_from_there(hosted):
    rig = hosted(walker())
    walk(rig, 150)
    rig.down("tab")
    lefts = []
    for _ in range(100):
        rig.turn()
        lefts.append(rig.frame().commands[0].x)
    assert lefts == [400 - 30 - 2 * n for n in range(100)]
    rig.up("tab")
    rig.turn()
    assert (rig.scene.position.x, rig.scene.notices) == (202, [("rewound", "100")])
    assert verifies(rig)


def test_a_game_can_forbid_rewinding(hosted):
    rig = hosted(walker())
    rig.world.allow_rewind = False
    rig.down("tab")
    rig.turn(10)
    assert rig.world.tick == 11


def test_autosave(hosted):
    rig = hosted(walker(autosave_seconds=0.5))
    rig.turn(70)
    assert [(each.name, each.header.tick) for each in rig.profile.slots()] == [("auto", 60)]


class Scorer(Walker):
    def update(self, world):
        if world.input.pressed("fire"):
            world.store["shots"] = world.store.get("shots", 0) + 1


def test_the_store_outlives_a_load_and_the_process(hosted):
    rig = hosted(Game(Scorer, name="scorer"))
    rig.key("z", "f5", "z", "f9", "z")
    assert rig.world.store["shots"] == 3
    assert verifies(rig)
    rig.close()
    assert Profile("scorer").store["shots"] == b"\x03"


def test_a_game_opens_its_own_replay_in_the_viewer(hosted):
    rig = hosted(walker())
    rig.down("z")
    walk(rig, 200)
    typed(rig, "k")
    typed(rig, "v")
    viewer, waiting = rig.mode, rig.world.tick
    assert isinstance(viewer, ReplayMode)
    rig.turn(10)
    assert "fire" in rig.words()
    rig.key("space")
    paused = viewer.world.tick
    rig.key("right", "right", "left")
    assert viewer.world.tick == paused + 1
    rig.click(viewer._bar.center)
    assert viewer.world.tick == 102
    assert viewer.world.scene.position.x == 100 + 2 * 101
    rig.key("up", "space")
    before = viewer.world.tick
    rig.turn(10)
    assert viewer.world.tick == before + 20
    assert rig.world.tick == waiting
    rig.key("escape")
    assert rig.mode is rig.playing
    assert rig.scene.notices[-1] == ("watched", "best")


class Bee(State):
    pass


class Hive(Scene):
    bees: Pool[Bee] = Pool()

    def enter(self, world):
        self.bees.add(Bee())
        world.start(self.queen(world))

    @script
    def queen(self, world):
        for _ in range(3):
            world.start(self.worker(), owner=world.task)
        yield from self.worker()

    @script
    def worker(self):
        while True:
            yield


def test_the_overlay_shows_counts_and_tasks_and_can_freeze_and_step(hosted):
    rig = hosted(Game(Hive, name="hive"))
    rig.key("f3", "f6")
    tick = rig.world.tick
    for expected in (f"tick {tick}", "skipped 0", "bees: 1", "Hive: 4 tasks", "> worker", "×3"):
        assert expected in rig.words()
    rig.key("f7", "f7")
    assert rig.world.tick == tick + 2
    rig.key("f6", "f3", "f3")
    assert rig.world.tick > tick + 2
    assert "bees" not in rig.words()


def test_the_overlay_names_the_dearest_functions(hosted):
    rig = hosted(walker())
    rig.key("f3")
    assert re.search(r"\d% in \w+\.(update|draw)", rig.words())


def test_the_overlay_outlines_what_is_repainted(hosted):
    rig, shown = hosted(walker()), []
    rig.key("f3", "f3")
    rig.host.window.present = shown.append
    walk(rig, 2)
    moving, still = ([c for c in each.commands if rgba(OUTLINE) in c] for each in shown[-2:])
    assert [each[:4] for each in moving] == [pytest.approx((72, 70, 62, 60), abs=4)]
    assert not still


def test_f12_writes_a_screenshot(hosted):
    rig = hosted(walker())
    rig.key("f12")
    (path,) = (rig.profile.folder / "screenshots").iterdir()
    assert pygame.image.load(path).get_at((100, 100)) == pygame.Color("orange")


def test_the_store_is_on_the_disk_before_the_game_hears_that_it_saved(hosted, tmp_path):
    body = """
    class Main(Scene):
        def update(self, world):
            world.save("slot")
            world.store["unlocked"] = True
    """
    rig = hosted(make_game(tmp_path, body))
    rig.turn()
    assert rig.playing.notices == [("saved", "slot")] and "unlocked" in Profile("trial").store
