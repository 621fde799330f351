import numpy as np
from support import ROOT, saisei
from support.painting import assert_alike, renderer_for, rgb

from saisei import SHADOW_FILTERS, press
from saisei.games.komorebi import game
from saisei.games.komorebi.bot import bot
from saisei.games.komorebi.layout import FAR_EDGE
from saisei.sim.input.actions import NO_INPUT
from saisei.sim.stepping import draw, new_world, step

FOLDER = game._definition.assets.folder


def tap(world, key):
    step(world, press(key))
    step(world, NO_INPUT)


def test_the_bot_walks_on_and_tries_every_view():
    world, seen = new_world(game._definition, 0), set()
    for _ in range(3600):
        step(world, bot(world))
        seen |= {world.scene.filter, ("split", bool(world.scene.compared)), world.scene.shows_depth}
    assert seen == {*SHADOW_FILTERS, ("split", True), ("split", False), True, False}
    assert world.scene.girl.position.x > 3000
    assert world.scene.fox.position.distance_to(world.scene.girl.position) < 110


def test_the_girl_keeps_out_of_the_undergrowth():
    world = new_world(game._definition, 0)
    for _ in range(200):
        step(world, press("move.up"))
    assert world.scene.girl.position.y == FAR_EDGE


def test_the_keys_change_the_view_alike_on_both_back_ends():
    software, opengl = (renderer_for(each, FOLDER) for each in ("software", "opengl"))
    world = new_world(game._definition, 0)

    def picture():
        frame = draw(world)
        pixels = rgb(software, frame)
        assert_alike(pixels, rgb(opengl, frame))
        return pixels[:490]

    picture()
    tap(world, "compare")
    split = picture()
    assert 1 < np.abs(split[:, 2:478] - split[:, 482:958]).mean() < 12
    for _ in range(2):
        tap(world, "filter")
    split = picture()
    assert np.array_equal(split[:, 2:478], split[:, 482:958])
    tap(world, "compare")
    tap(world, "depth")
    assert np.ptp(picture(), axis=2).max() == 0


def test_the_leaves_sway_and_the_sun_moves_while_nobody_does():
    world, paths, software = new_world(game._definition, 0), [], renderer_for("software", FOLDER)
    for _ in range(2):
        for _ in range(200):
            step(world, NO_INPUT)
        paths.append(rgb(software, draw(world))[360:460])
    assert np.abs(paths[0] - paths[1]).mean() > 5


def test_drawing_the_light_does_not_touch_the_simulation():
    command = "run", "komorebi", "--ticks", 20, "--input", "bot", "--json"
    assert saisei(*command).json["checksum"] == saisei(*command, "--draw").json["checksum"]


def test_a_save_from_the_first_release_plays_on():
    save = ROOT / "tests/shadows/komorebi-0.1.save"
    run = saisei("run", "komorebi", "--load", save, "--ticks", 10, "--input", "bot", "--json")
    assert run.json["tick"] == 1610
