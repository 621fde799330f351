import os
import runpy

import numpy as np
import pytest
from PIL import Image
from support import ROOT, saisei, saisei_process
from support.painting import assert_alike, opengl_context, rgb

from saisei.render.choosing import offscreen_renderer
from saisei.sim.stepping import draw

FOLDER = ROOT / "examples"
MAKER = runpy.run_path(FOLDER / "make_pictures.py")
EXAMPLES = MAKER["EXAMPLES"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_an_example_runs_and_both_back_ends_agree(example):
    game, session = MAKER["posed"](example)
    frame = draw(session.world)
    if MAKER["renderer_of"](example) == "opengl":
        opengl_context()
        with pytest.warns(RuntimeWarning, match="drawn plain"):
            plain = rgb(offscreen_renderer(game._definition, "software"), frame)
        assert (
            1 < abs(rgb(offscreen_renderer(game._definition, "opengl"), frame) - plain).mean() < 30
        )
        return
    software = rgb(offscreen_renderer(game._definition, "software"), frame)
    assert (software != software[0, 0]).any()
    opengl_context()
    assert_alike(software, rgb(offscreen_renderer(game._definition, "opengl"), frame))


def test_every_example_is_listed_with_its_picture():
    page = (FOLDER / "README.md").read_text("utf-8")
    stale = [
        each.name
        for each in EXAMPLES
        if MAKER["row"](each) not in page or not (FOLDER / f"pictures/{each.stem}.png").exists()
    ]
    assert not stale, "run examples/make_pictures.py"


def test_the_art_is_what_its_script_makes():
    made = runpy.run_path(FOLDER / "make_art.py")["cat_sheet"]()
    assert np.array_equal(made, Image.open(FOLDER / "art/cat.png"))


def test_run_draws_with_opengl_and_plays_the_same(tmp_path):
    opengl_context()
    checksums, pictures = set(), []
    for name in ("software", "OpenGL"):
        options = "--ticks", 3, "--draw", "--json", "--screenshot", tmp_path / "shot.png"
        run = saisei("run", FOLDER / "03_sprites.py", "--renderer", name, *options)
        checksums.add(run.json["checksum"])
        pictures.append(np.asarray(Image.open(tmp_path / "shot.png").convert("RGB"), int))
    assert len(checksums) == 1
    assert not np.array_equal(*pictures)
    assert_alike(*pictures)


def test_a_game_with_no_swarm_draws_with_neither_numba_nor_moderngl(tmp_path):
    for name in ("numba", "moderngl"):
        (tmp_path / f"{name}.py").write_text(f"raise ImportError('no {name}')")
    command = "run", FOLDER / "09_typewriter.py", "--ticks", 5, "--draw"
    path = {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT / "src")])}
    assert saisei_process(*command, **path).status == 0
    refusal = saisei_process(*command, "--renderer", "opengl", **path)
    assert refusal.refused("no moderngl", "--renderer software")
