"""Files that a released version wrote must open in every later one."""

import json
import shutil

import msgspec
import pytest
from support import KEEPSAKE, saisei
from support.games import play

from saisei.finding import bundled_names
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile

FOLDERS = sorted(KEEPSAKE.parent.glob("version*"))
each_version = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def facts(world):
    scene = world.scenes[0]
    return {"ship": [*scene.ship], "x": scene.bullets.x.tolist(), "heat": scene.heat.tolist()}


@each_version
def test_saves_and_replays_lead_to_the_same_state(keepsake, folder):
    expected = json.loads((folder / "at_tick_300.json").read_text())
    session = keepsake.start()
    session.load(folder / "middle.save")
    play(session, 170, seed=1)
    assert facts(session.world) == expected
    for name in ("whole.replay", "after_a_load.replay"):
        playback = Playback(folder / name, keepsake._definition)
        assert playback.verify() is None and facts(playback.world) == expected


@each_version
def test_the_store(folder, home):
    (home / "keepsake").mkdir()
    shutil.copy(folder / "store.saisei", home / "keepsake")
    best = msgspec.msgpack.decode(Profile("keepsake").store["best"])
    assert best == [{"name": "星", "score": 1200}]


@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_games_files(name):
    saves = [path for folder in FOLDERS for path in folder.glob(f"{name}.save")]
    assert saves
    for save in saves:
        assert saisei("run", name, "--load", save, "--input", "bot", "--ticks", 120).status == 0
        assert saisei("replay", save.with_suffix(".replay"), "--verify").status == 0
