"""The solver against mechanics. docs/physics.md states these tolerances."""

import math

import numpy as np
import pytest
from pytest import approx
from support.physics import GRAVITY, grounded, period_of, run, track

from saisei import Rect, Vec
from saisei.kits.physics import Space


def test_a_fall():
    space = Space(gravity=(0, GRAVITY))
    ball = space.circle((0, 0), 5, velocity=(2, 0))
    run(space, 100)
    assert ball.velocity == approx((2, GRAVITY * 100))
    assert ball.position == approx((200, GRAVITY * 100**2 / 2), rel=0.002)


@pytest.mark.parametrize("bounce", [0.3, 0.5, 0.8, 1])
@pytest.mark.parametrize("height", [200, 333, 1000])
@pytest.mark.parametrize("shape", ["circle", "box"])
def test_the_height_of_a_bounce(bounce, height, shape):
    space = grounded()
    place = Vec(0, -height - 10)
    size = (place, 10) if shape == "circle" else (Rect.around(place, 20, 20),)
    body = getattr(space, shape)(*size, bounce=bounce)
    fall = math.sqrt(2 * height / GRAVITY)
    run(space, math.ceil(fall) + 1)
    highest = track(space, int(fall * bounce) + 5, lambda: -body.position.y - 10).max()
    assert highest == approx(bounce * bounce * height, abs=0.01 * height)


def test_a_perfect_ball_bounces_as_high_after_a_minute():
    space = grounded()
    ball = space.circle((0, -210), 10, bounce=1)
    assert track(space, 3600, lambda: -ball.position.y - 10)[-100:].max() == approx(200, rel=0.01)


@pytest.mark.parametrize("friction", [0.2, 0.6, 1])
@pytest.mark.parametrize("excess", [-0.25, 0.25, 10])
def test_the_angle_at_which_a_box_slides(friction, excess):
    angle = math.degrees(math.atan(friction)) + excess
    space = Space(gravity=(0, GRAVITY), sleeping=False)
    space.box(Rect.around((0, 0), 4000, 20), static=True, angle=angle, friction=friction)
    place = Vec(0, -15).rotated(angle)
    box = space.box(Rect.around(place, 40, 10), angle=angle, friction=friction)
    run(space, 120)
    pull = math.sin(math.radians(angle)) - friction * math.cos(math.radians(angle))
    assert box.velocity.length == approx(max(pull, 0) * GRAVITY * 120, rel=0.02, abs=1e-4)


@pytest.mark.parametrize("joint", ["distance", "hinge"])
def test_the_period_of_a_pendulum(joint):
    space, swing = Space(gravity=(0, GRAVITY)), math.radians(10)
    bob = space.circle((150 * math.sin(swing), 150 * math.cos(swing)), 2)
    space.distance(bob, (0, 0)) if joint == "distance" else space.hinge(bob, None, (0, 0))
    expected = math.tau * math.sqrt(150 / GRAVITY) * (1 + swing**2 / 16)
    assert period_of(track(space, 600, lambda: bob.position.x)) == approx(expected, rel=0.002)


def test_the_period_of_a_spring():
    space = Space()
    bob = space.circle((120, 0), 5)
    space.spring(bob, (0, 0), length=100, period=40, damping=0)
    assert period_of(track(space, 200, lambda: bob.position.x - 100)) == approx(40, rel=0.005)


@pytest.mark.parametrize("bounce", [0, 0.5, 1])
def test_a_collision_head_on(bounce):
    space = Space()
    one = space.circle((0, 0), 10, mass=3, velocity=(4, 0), bounce=bounce)
    other = space.circle((101, 0), 10, mass=1, velocity=(-2, 0))
    impulses = track(space, 30, lambda: sum(each.impulse for each in space.began))
    given = (1 + bounce) * 6 * 3 / 4
    assert (one.velocity.x, other.velocity.x) == approx((4 - given / 3, given - 2), abs=1e-6)
    assert impulses.sum() == approx(given, rel=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_momentum_is_kept_and_no_energy_is_made(seed):
    rng, space = np.random.default_rng(seed), Space()
    for number in range(12):
        place = Vec.polar(30 * number, 150)
        options = {"velocity": -place / 40 + rng.uniform(-0.5, 0.5, 2).tolist(), "bounce": 0.5}
        if number % 3 == 0:
            space.circle(place, rng.uniform(8, 20), **options)
        elif number % 3 == 1:
            space.box(Rect.around(place, 30, 14), angle=rng.uniform(0, 90), **options)
        else:
            space.capsule(place, place + (20, 9), 6, **options)
    masses, before = np.array([each.mass for each in space.bodies]), space.velocities
    assert track(space, 80, lambda: len(space.began)).sum() > 5
    assert masses @ space.velocities == approx(masses @ before, abs=1e-6)
    assert (masses @ space.velocities**2).sum() < (masses @ before**2).sum()


def test_forces_impulses_and_damping():
    space = Space()
    pushed, struck = space.circle((0, 0), 10, mass=4), space.box(Rect(90, -5, 20, 10), mass=6)
    slowed = space.circle((0, 500), 5, velocity=(3, 0), spin=9, damping=0.02, spin_damping=0.01)
    pushed.apply_force((8, 0))
    pushed.apply_torque(4 * 50 * math.radians(3))
    struck.apply_impulse((0, 12), (110, 0))
    run(space, 50)
    assert (*pushed.velocity, pushed.spin) == approx((2, 0, 3))
    assert (*struck.velocity, struck.spin) == approx((0, 2, math.degrees(120 / 250)))
    expected = 3 * math.exp(-1), 9 * math.exp(-0.5)
    assert (slowed.velocity.x, slowed.spin) == approx(expected, rel=0.005)


def test_a_ball_that_skids_ends_up_rolling_at_two_thirds_of_its_speed():
    space = grounded()
    ball = space.circle((0, -10), 10, velocity=(6, 0))
    run(space, 60)
    assert (ball.velocity.x, math.radians(ball.spin) * 10) == approx((4, 4), rel=0.01)
