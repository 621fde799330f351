import math

import numpy as np
import pytest
from support.flights import flight

from saisei import Game, Look, Rect, Scene
from saisei.kits import danmaku as kit
from saisei.kits.danmaku import Barrage, accelerate, coast, curve, hold, ring, split, veer


def test_acceleration_is_an_arithmetic_series_and_then_ends():
    path = flight(accelerate(6, 20), 30)
    expected = [2 * n + 0.2 * n * (n + 1) / 2 for n in range(1, 21)]
    assert path.real == pytest.approx(expected + [82 + 6 * n for n in range(1, 11)])


def test_a_stopped_bullet_keeps_its_heading():
    path = flight([accelerate(0, 1), coast(9), accelerate(5, 1)], 11, angle=30)
    assert path[9] == pytest.approx(0, abs=1e-20)
    assert path[10] == pytest.approx(5 * np.exp(1j * math.radians(30)))
    assert flight(accelerate(3, 1), 1, speed=0, angle=180)[0] == pytest.approx(-3)


def test_a_curve_is_a_regular_polygon():
    turn = np.exp(1j * math.radians(6))
    expected = 2 * turn * (turn ** np.arange(1, 61) - 1) / (turn - 1)
    assert flight(curve(6, 60), 61) == pytest.approx([*expected, 2], abs=1e-9)


def test_waiting_and_changing_course_at_an_age():
    assert flight([coast(2), hold(3)], 7) == pytest.approx([2, 4, 4, 4, 4, 6, 8])
    assert flight([coast(2), veer(by=90, speed=1)], 4) == pytest.approx([2, 4, 4 + 1j, 4 + 2j])
    assert flight([coast(1), veer(to=270)], 2, angle=180) == pytest.approx([-2, -2 - 2j])
    aimed = flight([coast(1), kit.aim(speed=5)], 2, target=lambda tick: (32, 40))
    assert aimed == pytest.approx([2, 5 + 4j])


def test_falling_is_a_parabola_up_to_a_top_speed():
    ticks = np.arange(1, 31)
    assert flight(kit.fall((0, 0.1)), 30) == pytest.approx(2 * ticks + 0.05j * ticks * (ticks + 1))
    assert abs(np.diff(flight(kit.fall((0, 1), fastest=4), 30))).max() == pytest.approx(4)


def test_bouncing_folds_a_straight_line_a_set_number_of_times():
    path = flight(kit.bounce(3), 30, speed=7, bounds=Rect(-10, -50, 40, 100), margin=1000)
    straight = 7.0 * np.arange(1, 31) + 10
    folded = np.where(straight < 120, 40 - abs(straight % 80 - 40), 160 - straight) - 10
    assert path.real == pytest.approx(folded)
    assert len(flight(kit.bounce(), 50, angle=90, bounds=Rect(-9, -9, 20, 20), margin=0)) == 5


def test_again_repeats_and_vanish_ends():
    square = flight([[coast(1), veer(by=90)], kit.again()], 8)
    assert square == pytest.approx([2, 2 + 2j, 2j, 0] * 2)
    assert len(flight([coast(4), kit.vanish()], 9)) == 4


def test_children_start_from_their_parent_and_take_after_it():
    bullets, big = Barrage(), Look(size=40)
    grandchildren = [coast(1), split(ring(2), color="blue", look=Look(size=4))]
    motion = [coast(3), split(ring(4), speed=1, motion=grandchildren)]
    bullets.fire((0, 0), angle=0, color="red", look=big, motion=motion)
    for _ in range(4):
        bullets.step()
    assert bullets.x + 1j * bullets.y == pytest.approx([7, 6 + 1j, 5, 6 - 1j])
    assert ({*bullets.color}, {*bullets.radius}) == ({0xFFFF0000}, {10})
    bullets.step(), bullets.step()
    assert (len(bullets), {*bullets.color}, {*bullets.radius}) == (8, {0xFF0000FF}, {1})


def test_a_parent_that_is_kept_drops_children_on_time():
    bullets = Barrage()
    dropping = [coast(5), split(kit.Pattern(), speed=0, keep=True), kit.again()]
    bullets.fire((0, 0), angle=0, speed=1, motion=dropping)
    for _ in range(22):
        bullets.step()
    assert bullets.x == pytest.approx([22, 5, 10, 15, 20])


def test_restyling():
    bullets = Barrage()
    bullets.fire((0, 0), motion=[coast(1), kit.restyle(look=Look("star", 24), color="lime")])
    bullets.step()
    assert bullets.look[0] == 0
    bullets.step()
    assert (bullets.look[0], bullets.radius[0], bullets.color[0]) == (1, 6, 0xFF00FF00)


def wave(bullets, height=1):
    bullets.vy = kit.cos_sin(bullets.age * 30)[0] * height


def test_a_motion_of_the_users_own():
    path = flight([coast(1), kit.custom(wave, 6, height=3), veer(to=0)], 8)
    heights = np.cumsum(3 * np.cos(np.radians(np.arange(6) * 30)))
    assert path.imag == pytest.approx([0, *heights, heights[-1]])
    assert flight(wave, 1) == pytest.approx([2 + 1j])


def test_motions_that_differ_each_time_are_dropped_without_disturbing_the_rest():
    bullets = Barrage()
    for tick in range(600):
        bullets.fire((0, 0), angle=0, speed=0, life=9, motion=[coast(3), accelerate(tick, 1)])
        bullets.step()
        if tick > 10:
            assert bullets.vx == pytest.approx([*range(tick - 7, tick - 2), 0, 0, 0])
    assert len(bullets._programs._motions) < 100


class Everything(Scene):
    bullets: Barrage = Barrage()
    missiles: kit.Trails = kit.Trails([Look(size=8), Look(size=4)], every=2)
    smoke: kit.ChipTrails = kit.ChipTrails(Look(size=8), life=9, motion=kit.fall((0, 1)))
    snakes: kit.CurvedLasers = kit.CurvedLasers(length=9)
    beams: kit.Lasers = kit.Lasers()
    options: kit.Trail = kit.Trail(2)

    def update(self, world):
        spray = kit.spray(world.rng, 2)
        motion = [hold(2), kit.custom(wave, 3), split(spray, motion=kit.home_bezier(9), life=20)]
        for each in (self.bullets, self.missiles, self.smoke, self.snakes):
            each.fire((9, 9), kit.spiral(2, 9, every=4), motion=motion)
            each.step(world.bounds, target=(world.tick, 90))
        self.beams.fire((0, 0), turn=1, warning=2, ticks=3)
        self.beams.step()
        self.options.follow((world.tick, 0))


def test_all_of_the_kit_carries_on_from_a_save(tmp_path):
    game = Game(Everything, name="everything")
    unbroken, broken = game.start(), game.start()
    for _ in range(8):
        broken.save(tmp_path / "slot")
        broken.load(tmp_path / "slot")
        unbroken.step(ticks=11), broken.step(ticks=11)
        assert broken.checksum() == unbroken.checksum()
    assert len(broken.world.scene.smoke.chips) > 50


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: coast(0), "at least 1"),
        (lambda: accelerate(-1, 5), "veer"),
        (lambda: kit.bounce(walls=["floor"]), "bottom"),
        (lambda: [veer(by=1), kit.again()], "takes time"),
        (lambda: [lambda bullets: None], "def at the top"),
        (lambda: [kit.vanish], r"vanish\("),
        (lambda: split(ring(2), color=["red"]), "color is a list"),
        (lambda: ["coast"], "such as coast"),
        (lambda: kit.fall(0.1), r"fall\(\(0, 0.1\)\)"),
        (lambda: kit.home_turning(-3, 60), "either way"),
        (lambda: kit.home_turning(1, math.inf), "orbit for ever"),
        (lambda: kit.home_gravity(1, 5, law="square"), "inverse_square"),
    ],
)
def test_a_mistake_says_the_fix(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Barrage().fire((0, 0), motion=make())
