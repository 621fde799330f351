"""Piles stand, and nothing gets through a wall."""

import tracemalloc

import numpy as np
import pytest
from pytest import approx
from support.physics import grounded, run, track

from saisei import Rect, SaiseiError, Vec
from saisei.kits.physics import Space


def add(space, shape, place, size, **options):
    if shape == "circle":
        return space.circle(place, size / 2, **options)
    if shape == "capsule":
        return space.capsule(Vec(*place) - (size, 0), Vec(*place) + (size, 0), size / 2, **options)
    return space.box(Rect.around(place, size, size), **options)


@pytest.mark.parametrize("sleeping", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_pyramid_of_twenty_rows_stands_for_a_minute(sleeping):
    space = grounded(sleeping=sleeping)
    for row in range(20):
        for column in range(20 - row):
            space.box(Rect(20 * column + 10 * row, -20 * row - 20, 20, 20))
    start = space.positions
    run(space, 3600)
    assert abs(space.positions - start).max() < 1
    assert abs(space.angles).max() < 0.5 and abs(space.velocities).max() < 1e-3
    assert all(each.asleep == sleeping for each in space.bodies[1:])


def test_a_jar_of_a_thousand_balls_leaks_none():
    space, rng = Space(gravity=(0, 0.3)), np.random.default_rng(0)
    for start, end in (((0, -3000), (0, 0)), ((0, 0), (300, 0)), ((300, 0), (300, -3000))):
        space.segment(start, end)
    for number in range(1000):
        place = 10 + number % 20 * 14 + rng.random(), -20 - number // 20 * 20
        space.circle(place, rng.uniform(4, 6), velocity=rng.uniform(-9, 9, 2), bounce=0.3)
    run(space, 500)
    x, y = space.positions[3:].T
    assert x.min() > 2 and x.max() < 298 and y.max() < -2 and y.min() > -400


@pytest.mark.parametrize("shape", ["box", "circle"])
@pytest.mark.parametrize("drop", [0, 30, 400])
def test_a_body_holds_up_a_hundred_times_its_mass(shape, drop):
    space = grounded()
    light = add(space, shape, (0, -15), 30, mass=1)
    heavy = add(space, shape, (0, -45 - drop), 30, mass=100)
    run(space, 600)
    assert (light.position.y, heavy.position.y) == approx((-15, -45), abs=0.25)
    assert (light.position.x, heavy.position.x) == approx((0, 0), abs=2) and heavy.asleep


def test_a_light_tower_holds_a_heavy_box_that_is_dropped_on_it():
    space = grounded()
    for level in range(4):
        space.box(Rect(level % 2, -24 * level - 24, 24, 24), mass=1)
    heavy = space.box(Rect(-10, -156, 44, 44), mass=100)
    run(space, 400)
    assert heavy.position == approx((12, -118), abs=2) and heavy.asleep


def test_a_chain_holds_up_a_hundred_times_a_links_mass():
    space, last = Space(gravity=(0, 0.3)), None
    for number in range(10):
        link = space.capsule((20 * number, 0), (20 * number + 20, 0), 3, mass=1)
        space.hinge(link, last, (20 * number, 0))
        last = link
    weight = space.circle((215, 0), 15, mass=100)
    space.hinge(weight, last, (200, 0))
    for _ in range(600):
        space.step()
        assert weight.position.length < 215 * 1.02


@pytest.mark.parametrize("shape", ["circle", "box", "capsule"])
@pytest.mark.parametrize("speed", [30, 700, 10_000])
def test_a_fast_body_never_leaves_a_thin_room(shape, speed):
    space, rng = Space(), np.random.default_rng(speed)
    corners = [Vec.polar(72 * number, 150) for number in range(6)]
    for number in range(5):
        space.segment(corners[number], corners[number + 1])
    bodies = [add(space, shape, (20 * n - 80, 0), 2 + n / 2, bounce=n % 2) for n in range(9)]
    normals = np.array([Vec.polar(72 * number + 36, 1) for number in range(5)])
    for tick in range(150):
        body = bodies[tick % 9]
        body.velocity, body.spin = Vec.polar(rng.uniform(0, 360), speed), rng.uniform(-90, 90)
        space.step()
        assert (space.positions[5:] @ normals.T).max() < space.bodies[0].position.length


@pytest.mark.parametrize("shape", ["circle", "box"])
def test_a_body_that_is_crushed_stays_on_its_side_of_a_wall(shape):
    space = Space()
    space.segment((100, -5000), (100, 5000))
    small = add(space, shape, (90, 0), 8)
    space.box(Rect(-200, -50, 100, 100), velocity=(60, 0), density=1000)
    run(space, 60)
    assert small.position.x < 100


@pytest.mark.parametrize("speed", [1, 100])
def test_a_kinematic_body_pushes_nothing_through_a_wall(speed):
    space = Space()
    space.segment((100, -500), (100, 500))
    ball = space.circle((90, 0), 5)
    space.box(Rect(-30, -50, 100, 100), kinematic=True, velocity=(speed, 0))
    assert track(space, 200, lambda: ball.position.x).max() < 100


def test_a_fast_body_that_just_misses_a_corner_is_not_turned():
    space = Space()
    space.box(Rect(100, 6, 50, 50), static=True)
    ball = space.circle((0, 0), 5, velocity=(80, 0))
    run(space, 4)
    assert ball.velocity == (80, 0)


@pytest.mark.parametrize("shape", ["circle", "box"])
def test_a_thousand_bodies_on_one_spot(shape):
    space = Space()
    for _ in range(1000):
        add(space, shape, (0, 0), 10)
    tracemalloc.start()
    run(space, 15)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6 and 1 < abs(space.positions).max() < 1000


def test_too_many_overlaps_with_sensors_are_refused():
    space = Space()
    for number in range(1000):
        space.circle((0, 0), 5, sensor=number % 2 == 0)
    with pytest.raises(SaiseiError, match="layers that ignore each other"):
        space.step()
