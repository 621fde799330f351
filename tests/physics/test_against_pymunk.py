"""Scenes come to rest where pymunk brings them, and shapes weigh what it says."""

import math

import pymunk
import pytest
from pytest import approx
from support.physics import GRAVITY

from saisei import Rect, Vec
from saisei.kits.physics import Space

DAMPING = 0.03  # so that what swings or rolls also stops


class Both:
    """Builds one scene in each engine. pymunk takes ten small steps a tick."""

    def __init__(self):
        self.ours, self.theirs, self.twins = Space(gravity=(0, GRAVITY)), pymunk.Space(), {}
        self.theirs.gravity, self.theirs.damping = (0, GRAVITY), math.exp(-DAMPING)
        self.theirs.collision_slop, self.theirs.collision_bias = 0.01, 0.5
        self.add("box", Rect(-900, 0, 1800, 40), static=True)

    def add(self, kind, *size, friction=0.6, density=1, **options):
        options |= {"damping": DAMPING, "spin_damping": DAMPING}
        body = getattr(self.ours, kind)(*size, friction=friction, density=density, **options)
        twin = pymunk.Body(body_type=pymunk.Body.DYNAMIC if body.mass else pymunk.Body.STATIC)
        twin.position, twin.angle = body.position, math.radians(body.angle)
        corners = [(each - body.position).rotated(-body.angle) for each in body.corners]
        if kind == "circle":
            shape = pymunk.Circle(twin, body.radius)
        elif len(corners) == 2:
            shape = pymunk.Segment(twin, *corners, body.radius)
        else:
            shape = pymunk.Poly(twin, corners)
        shape.density, shape.friction = density, math.sqrt(friction)
        self.theirs.add(twin, shape)
        self.twins[body] = twin
        return body

    def hinge(self, a, b, pivot):
        self.ours.hinge(a, b, pivot)
        joint = pymunk.PivotJoint(self.twins[a], self.twins.get(b, self.theirs.static_body), pivot)
        joint.collide_bodies, joint.error_bias = False, 0.5
        self.theirs.add(joint)


def tower(both):
    for level in range(6):
        both.add("box", Rect(level % 2 * 3, -31 * level - 32, 40, 30))


def balls_in_a_funnel(both):
    for side in (-1, 1):
        both.add("segment", (0, -20), (side * 200, -220), friction=0)
    for x, y, radius in ((5, -70, 20), (-40, -130, 25), (45, -130, 25)):
        both.add("circle", (x, y), radius, friction=0)


def plank_on_a_block(both):
    both.add("box", Rect(40, -40, 40, 40), static=True)
    both.add("box", Rect(-110, -52, 180, 10))


def shapes_that_topple(both):
    both.add("box", Rect(-200, -62, 20, 60), angle=25)
    both.add("polygon", [(0, -1), (60, -20), (20, -50)])
    both.add("capsule", (200, -11), (250, -40), 10)


def hanging_chain(both):
    points, last = [Vec(30 * n, -300 + 30 * min(n, 6 - n)) for n in range(7)], None
    for number in range(6):
        link = both.add("capsule", points[number], points[number + 1], 3, density=1 + number)
        both.hinge(link, last, points[number])
        last = link
    both.hinge(last, None, points[-1])


@pytest.mark.parametrize(
    "build", [tower, balls_in_a_funnel, plank_on_a_block, shapes_that_topple, hanging_chain]
)
def test_the_same_resting_state(build):
    build(both := Both())
    start = both.ours.positions
    for _ in range(500):
        both.ours.step()
        for _ in range(10):
            both.theirs.step(0.1)
    assert abs(both.ours.positions - start).max() > 3
    for body, twin in both.twins.items():
        assert body.asleep
        assert body.position == approx(tuple(twin.position), abs=1)
        if len(body.corners) > 1:
            assert body.angle == approx(math.degrees(twin.angle), abs=0.5)


def test_the_mass_and_inertia_of_a_polygon():
    both = Both()
    body = both.add("polygon", [(0, -90), (60, -120), (70, -150), (10, -170)], density=2)
    twin = both.twins[body]
    body.apply_impulse((0, 1000), body.position + (1, 0))
    assert tuple(twin.center_of_gravity) == approx((0, 0), abs=1e-9)
    assert (body.mass, 1000 / math.radians(body.spin)) == approx((twin.mass, twin.moment))
