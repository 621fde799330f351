from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from saisei import Vec, press
from saisei.games import platformer
from saisei.games.platformer import game, make_art
from saisei.games.platformer.body import Body
from saisei.games.platformer.bot import bot
from saisei.games.platformer.stage import LEVELS, stage
from saisei.kits.tilemap import MapDocument

FOLDER = Path(platformer.__file__).with_name("levels")
SAVE = Path(__file__).with_name("fixtures") / "platformer-0.1.save"


@pytest.mark.slow
def test_the_bot_finishes_every_level_without_a_fall():
    session = game.start()
    while len(session.world.store.get("best", {})) < len(LEVELS):
        session.step(bot(session.world))
        assert not getattr(session.world.scene, "fallen", 0) and session.world.tick < 6000


def test_a_save_of_the_first_release_opens():
    session = game.start()
    session.load(SAVE)
    assert session.world.scene.coins == 5 and session.world.scene.level["Things", 8, 15] == 0
    session.step(press(move=(1, 0)), ticks=5)


def test_the_levels_are_as_the_editor_writes_them_and_the_art_as_its_script_does():
    for name in LEVELS:
        path = FOLDER / f"{name}.tmx"
        assert MapDocument(path).to_bytes().decode() == path.read_text()
    for name, image in make_art.images().items():
        assert (np.array(image) != np.array(Image.open(FOLDER / name))).mean() < 0.01


@pytest.fixture
def begin(hosted):
    """Start a level in the real host, which is what rewinds, with the fox near some object."""

    def begin(number, kind, index, offset):
        rig = hosted(game)
        rig.host.pacer.should_draw = lambda: False
        level = stage(rig.world, number)
        place = level.level.map.objects(kind)[index].box.center + offset
        level.fox = Body(level.fox.box._replace(x=place.x, y=place.y))
        rig.world.push(level)
        rig.turn(60)  # up to a snapshot that holds the new place
        return rig

    return begin


def hold(rig, key, until):
    rig.down(key)
    for _ in range(600):
        rig.turn()
        if until():
            rig.up(key)
            return rig.turn()
    raise AssertionError("it never happened")


def rewind_to(rig, tick):
    hold(rig, "left shift", lambda: rig.playing._rewinder.tick <= tick)


def test_an_hourglass_taken_on_the_way_to_the_spikes_outlives_the_rewind(begin):
    rig = begin(0, "hourglass", 1, Vec(-54, -56))
    start = rig.world.tick
    hold(rig, "right", lambda: rig.scene.fox.airborne > 3)
    hold(rig, "q", lambda: rig.scene.fallen)
    fell = rig.world.tick
    rig.turn(100)
    assert rig.world.tick < fell + 50
    rewind_to(rig, start)
    assert not rig.scene.fallen and len(rig.scene.found) == 1
    rig.key("r")
    assert not rig.scene.found


def test_an_echo_holds_a_plate_down(begin):
    rig = begin(2, "plate", 0, Vec(-50, -8))
    start = rig.world.tick
    hold(rig, "right", lambda: rig.scene.plates[0].on)
    rig.turn(10)
    rewind_to(rig, start)
    assert not rig.scene.gates[0].opened
    rig.turn(70)
    assert rig.scene.gates[0].bars.height == 0 and not rig.scene.fox.box.overlaps(
        rig.scene.plates[0].box
    )


def test_an_echo_on_the_spikes_is_a_step_to_an_hourglass_that_no_jump_reaches(begin):
    rig = begin(3, "hourglass", 1, Vec(-42, 72))
    start = rig.world.tick
    hold(rig, "right", lambda: rig.scene.fox.airborne > 2)
    hold(rig, "q", lambda: rig.scene.fallen)
    spot = rig.scene.fox.box.x
    rewind_to(rig, start)
    rig.turn(30)
    rig.down("space")
    hold(rig, "right", lambda: rig.scene.fox.box.x > spot - 8)
    assert not rig.scene.found
    hold(rig, "q", lambda: rig.scene.found or rig.scene.fallen)
    assert rig.scene.found
