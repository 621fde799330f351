import pytest
from pytest import approx
from support.physics import GRAVITY, grounded, run, track

from saisei import Rect, Vec
from saisei.kits.physics import Space


@pytest.fixture
def space():
    return Space(gravity=(0, GRAVITY))


def test_a_rod_keeps_its_length_and_bears_the_weight(space):
    ball = space.circle((0, 100), 5)
    rod = space.distance(ball, (0, 0))
    run(space, 20)
    assert rod.force == approx(ball.mass * GRAVITY, rel=0.01)
    rod.length = 60
    run(space, 60)
    assert ball.position == approx((0, 60), abs=0.1)


def test_a_rope_only_pulls(space):
    ball = space.circle((0, 20), 5)
    space.distance(ball, (0, 0), length=100, slack=True)
    heights = track(space, 90, lambda: ball.position.y)
    assert heights[9] == approx(20 + GRAVITY * 50, abs=0.5) and heights.max() == approx(
        100, abs=0.5
    )


def test_a_hinge_stops_at_each_limit(space):
    arm = space.box(Rect(0, -5, 100, 10))
    hinge = space.hinge(arm, None, (0, 0), limits=(-20, 35))
    assert track(space, 90, lambda: hinge.angle).max() == approx(35, abs=0.5)
    space.gravity = (0, -GRAVITY)
    assert track(space, 90, lambda: hinge.angle).min() == approx(-20, abs=0.5)
    assert hinge.anchors[0] == approx((0, 0), abs=0.1)


@pytest.mark.parametrize("share", [0.9, 1.1])
def test_a_motor_lifts_no_more_than_its_torque_allows(space, share):
    arm = space.box(Rect(0, -5, 100, 10))
    space.hinge(arm, None, (0, 0), motor=-1, torque=share * arm.mass * GRAVITY * 50)
    run(space, 20)
    assert (arm.angle < 0) == (share > 1)


def test_a_motor_drives_brakes_and_lets_go(space):
    wheel = space.circle((0, 0), 20)
    hinge = space.hinge(wheel, None, (0, 0))
    for motor, spin in ((5, 5), (None, 5), (0, 0)):
        hinge.motor = motor
        run(space, 40)
        assert hinge.motor == motor and wheel.spin == approx(spin, abs=1e-6)


def test_welded_bodies_land_as_one():
    space = grounded()
    one, other = space.box(Rect(0, -200, 60, 10), angle=20), space.circle((70, -180), 12)
    space.weld(one, other)
    offset = (other.position - one.position).rotated(-one.angle)
    run(space, 300)
    assert (other.position - one.position).rotated(-one.angle) == approx(offset, abs=0.1)
    assert one.angle - other.angle == approx(20, abs=0.2) and one.position.y > -30


def test_the_mouse_wakes_a_body_and_drags_it():
    space = grounded()
    box = space.box(Rect(0, -20, 20, 20))
    run(space, 60)
    grip = space.mouse(box, (5, -15))
    grip.target = Vec(200, -150)
    run(space, 120)
    assert grip.anchors[0] == approx((200, -150), abs=3)


@pytest.mark.parametrize("collide", [False, True])
def test_joined_bodies_collide_only_if_asked(collide):
    space = Space()
    one, other = space.circle((0, 0), 10), space.circle((50, 0), 10)
    space.spring(one, other, length=5, damping=1, collide=collide)
    run(space, 120)
    assert one.position.distance_to(other.position) == approx(20 if collide else 5, abs=0.5)


def test_removing_a_body_removes_its_joints_and_drops_what_hung_from_it(space):
    hook, ball = space.circle((0, 0), 5, static=True), space.circle((0, 50), 5)
    rod = space.distance(ball, hook)
    run(space, 60)
    assert ball.asleep and space.remove(hook) and not space.remove(hook)
    run(space, 20)
    assert not rod.alive and space.joints == [] and ball.position.y > 100
