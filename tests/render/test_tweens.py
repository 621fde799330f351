from itertools import pairwise
from math import cos, pi

import pytest

from saisei import Camera, Game, Rect, SaiseiError, Scene, Sheet, Vec, ease, markup, tween
from saisei.sim.scripting.tweens import EASINGS

SHEET = Sheet("hero.png", 8, 8)
ART = (SHEET, SHEET[1], SHEET.animation([0, (1, 1)]), markup("[color=red]｜猫《ねこ》"))


class Moving(Scene):
    x: float = 0
    position: Vec = Vec(0, 0)
    box: Rect = Rect(0, 0, 4, 4)
    color: str = "black"
    camera: Camera = Camera(zoom=2)
    art: tuple = ()

    def enter(self, world):
        self.art = ART
        ends = {"x": 8, "position": (4, -8), "box": Rect(4, 0, 8, 8), "color": "#c80000"}
        world.start(tween(self, 4, "in_quad", **ends))


game = Game(Moving, name="tweens")


def test_a_tween_saved_halfway_ends_on_time(tmp_path):
    session = game.start()
    session.step(ticks=2)
    session.save(tmp_path / "half.save")
    loaded = game.start()
    loaded.load(tmp_path / "half.save")
    scene = loaded.world.scene
    assert (scene.x, scene.position.y, scene.box.right, scene.color) == (2, -2, 6, (50, 0, 0, 255))
    assert scene.art == ART and scene.camera.zoom == 2
    loaded.step(ticks=2)
    assert (scene.x, scene.position.y, scene.box.right, scene.color) == (8, -8, 12, "#c80000")


@pytest.mark.parametrize("curve", EASINGS)
def test_a_curve_runs_from_0_to_1_with_no_jump(curve):
    values = [ease(curve, step / 1000) for step in range(-1, 1002)]
    assert values[:2] == [0, 0] and values[-2:] == [1, 1]
    assert max(abs(one - other) for one, other in pairwise(values)) < 0.02


def test_known_values_and_a_misspelt_name():
    assert ease("in_out_sine", 0.3) == pytest.approx((1 - cos(0.3 * pi)) / 2)
    assert ease("out_bounce", 0.2) == pytest.approx(7.5625 * 0.2**2)
    assert ease("out_cubic", 0.5) == 0.875 and ease("out_back", 0.7) > 1
    with pytest.raises(SaiseiError, match="out_bounce"):
        ease("outBounce", 0.5)
