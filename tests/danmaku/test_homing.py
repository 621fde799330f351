import cmath
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.flights import flight

from saisei import Vec
from saisei.kits.danmaku import Barrage, home_bezier, home_gravity, home_turning


def wandering(tick):
    return 300 + 80 * math.sin(tick / 9), -150 + 2 * tick


def headings(path):
    return np.degrees(np.angle(np.diff(path, prepend=0)))


@settings(max_examples=25)
@given(st.floats(0, 360), st.floats(0.5, 9), st.floats(-0.05, 0.1), st.floats(0, 1))
def test_turning_matches_a_model_in_angles(angle, turn, acceleration, turn_per_speed):
    homing = home_turning(
        turn, 50, acceleration=acceleration, slowest=1, fastest=4, turn_per_speed=turn_per_speed
    )
    path = flight(homing, 70, angle=angle, target=wandering)
    place, speed = 0j, 2
    for tick in range(70):
        if tick < 50:
            speed = min(max(speed + acceleration, 1), 4)
            wanted = math.degrees(cmath.phase(complex(*wandering(tick)) - place))
            limit = turn + turn_per_speed * speed
            angle += min(max(math.remainder(wanted - angle, 360), -limit), limit)
        place += cmath.rect(speed, math.radians(angle))
        assert path[tick] == pytest.approx(place, abs=1e-6)


def test_turning_goes_the_short_way_round_and_never_weaves():
    far = lambda tick: (1e9, 0)  # noqa: E731
    assert headings(flight(home_turning(5, 9), 3, angle=359, target=far)) == pytest.approx(
        [0, 0, 0], abs=1e-6
    )
    assert headings(flight(home_turning(7, 99), 9, angle=340, target=far)) == pytest.approx(
        [-13, -6] + [0] * 7, abs=1e-6
    )


@pytest.mark.parametrize(
    ("law", "pull", "power"),
    [("constant", 0.3, 0), ("proportional", 0.001, 1), ("inverse_square", 9000, -2)],
)
def test_gravity_matches_a_model(law, pull, power):
    homing = home_gravity(pull, 60, law=law, slowest=1.9, fastest=4)
    path = flight(homing, 80, angle=170, target=wandering)
    place, pace = 0j, cmath.rect(2, math.radians(170))
    for tick in range(80):
        if tick < 60:
            way = complex(*wandering(tick)) - place
            pace += cmath.rect(pull * abs(way) ** power, cmath.phase(way))
            pace = cmath.rect(min(max(abs(pace), 1.9), 4), cmath.phase(pace))
        place += pace
        assert path[tick] == pytest.approx(place)
    speeds = abs(np.diff(path))
    assert speeds.min() == pytest.approx(1.9)


@pytest.mark.parametrize("ticks", [1, 2, 37])
def test_a_bezier_is_the_bernstein_polynomial(ticks):
    path = flight(home_bezier(ticks), ticks, speed=6, angle=90, target=lambda tick: (200, -40))
    t, control = np.arange(1, ticks + 1) / ticks, 6j * ticks / 2
    assert path == pytest.approx(2 * t * (1 - t) * control + t * t * (200 - 40j))


def test_a_bezier_arrives_on_time_at_a_moving_target():
    assert flight(home_bezier(45), 45, target=wandering)[-1] == pytest.approx(
        complex(*wandering(44))
    )


@pytest.mark.parametrize("homing", [home_turning(4, 30), home_gravity(0.2, 30), home_bezier(30)])
def test_an_object_flies_as_a_bullet_does_and_both_stop_homing(homing):
    path = flight(homing, 40, target=wandering)
    position, velocity = Vec(0, 0), Vec(2, 0)
    for age in range(40):
        velocity = homing.steer(position, velocity, wandering(age), age)
        position += velocity
        assert complex(*position) == path[age]
    assert np.diff(path[29:]) == pytest.approx([path[29] - path[28]] * 10)
    assert flight(homing, 3) == pytest.approx([2, 4, 6])


@pytest.mark.parametrize("homing", [home_turning(4, 5), home_gravity(9, 5, law="inverse_square")])
def test_sitting_on_the_target_is_harmless(homing):
    assert np.isfinite(flight(homing, 5, speed=0, target=lambda tick: (0, 0))).sum() == 5


def test_each_bullet_chases_the_nearest_target():
    bullets = Barrage()
    bullets.emit_many([10, 90], 0, motion=[home_bezier(1)])
    bullets.step(targets=[(100, 5), (0, 5)])
    assert bullets.x.tolist() == [0, 100]
