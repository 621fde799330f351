"""Events, sensors, layers, sleep and queries."""

import numpy as np
import pymunk
import pytest
from pytest import approx
from support.physics import GRAVITY, grounded, run, track

from saisei import Rect, Vec
from saisei.kits.physics import Space


def events(space, ticks):
    found = []
    for _ in range(ticks):
        space.step()
        found += [("began", each) for each in space.began]
        found += [("ended", each) for each in space.ended]
    return found


def test_a_touch_begins_once_lasts_through_sleep_and_ends_once():
    space = grounded()
    floor, ball = space.bodies[0], space.circle((7, -70), 10, data="mine")
    ((kind, contact),) = events(space, 120)
    assert (kind, contact.a, contact.other(floor).data) == ("began", floor, "mine")
    assert contact.point == approx((7, 0), abs=0.5) and contact.normal == (0, -1)
    assert contact.impulse == approx(ball.mass * (2 * GRAVITY * 60) ** 0.5, rel=0.06)
    assert ball.asleep and [each.b for each in space.touching(ball)] == [floor]
    ball.velocity = (0, -9)
    assert [kind for kind, _ in events(space, 20)] == ["ended"]


def test_events_are_in_the_order_of_their_bodies_ages():
    space = grounded()
    balls = [space.circle((x, -20), 5) for x in (300, -300, 0, 150, -150)]
    assert [contact.b for _, contact in events(space, 30)] == balls


def test_removing_a_body_ends_its_touches_and_wakes_what_it_held():
    space = grounded()
    lower, upper = space.box(Rect(0, -20, 20, 20), data=1), space.box(Rect(0, -40, 20, 20))
    run(space, 90)
    assert upper.asleep
    space.remove(lower)
    assert space.positions.shape == (2, 2) and space.under((10, -10)) == []
    space.step()
    assert [each.other(lower) for each in space.ended] == space.bodies and lower.data == 1
    run(space, 60)
    assert upper.position == approx((10, -10), abs=0.1)


@pytest.mark.parametrize("speed", [3, 500])
def test_a_sensor_notices_and_stops_nothing(speed):
    space = Space()
    space.box(Rect(100, -50, 4, 100), static=True, sensor=True)
    ball = space.circle((0, 0), 5, velocity=(speed, 0))
    assert [kind for kind, _ in events(space, 60)] == ["began", "ended"]
    assert ball.velocity == (speed, 0)


def test_a_sleeper_stays_in_its_sensor():
    space = grounded()
    zone, ball = space.circle((0, 0), 50, static=True, sensor=True), space.circle((0, -99), 5)
    assert [kind for kind, each in events(space, 200) if each.a is zone] == ["began"]
    assert ball.asleep and [each.b for each in space.touching(zone)] == [ball]


def test_either_body_can_ignore_the_others_layer():
    space = Space(gravity=(0, GRAVITY))
    space.box(Rect(-99, 0, 300, 9), static=True, layer="floor", ignores=["ghosts"])
    options = {}, {"layer": "ghosts"}, {"ignores": "floor"}
    balls = [space.circle((30 * n, -9), 5, **each) for n, each in enumerate(options)]
    run(space, 40)
    assert [each.position.y > 0 for each in balls] == [False, True, True]


def test_a_kinematic_body_carries_and_is_never_pushed():
    space = Space(gravity=(0, GRAVITY))
    lift, box = space.box(Rect(0, 0, 200, 10), kinematic=True), space.box(Rect(90, -20, 20, 20))
    run(space, 60)
    assert box.asleep
    lift.velocity = (0.5, -1)
    run(space, 100)
    assert lift.position == (150, -95) and box.position == approx((150, -110), abs=1)


def test_a_sleeper_that_is_hit_wakes_with_its_pile_and_no_other():
    space = grounded()
    near, far = ([space.box(Rect(x, -20 * n, 20, 20)) for n in (1, 2, 3)] for x in (0, 500))
    run(space, 90)
    space.circle((-50, -10), 8, velocity=(9, 0))
    run(space, 8)
    assert [each.asleep for each in near + far] == [False] * 3 + [True] * 3


def test_moving_a_static_body_wakes_what_rests_on_it():
    space = grounded()
    box = space.box(Rect(0, -20, 20, 20))
    run(space, 60)
    space.bodies[0].position += (0, 50)
    run(space, 60)
    assert box.position.y == approx(40, abs=0.1)


def test_an_upright_body_never_turns():
    space = grounded()
    hero = space.capsule((0, -50), (0, -20), 8, upright=True, velocity=(5, 0))
    assert not track(space, 60, lambda: hero.angle).any()


def test_a_one_way_segment_is_solid_only_from_above():
    space = Space(gravity=(0, GRAVITY))
    space.segment((50, 0), (-50, 0), one_way=True)
    box = space.box(Rect(0, 20, 10, 10), velocity=(0, -6))
    run(space, 90)
    assert box.position == approx((5, -5), abs=0.1)


def test_queries_find_what_pymunks_do():
    rng, space, theirs, owners = np.random.default_rng(1), Space(), pymunk.Space(), {}
    for number in range(40):
        place = Vec(*rng.uniform(0, 400, 2).tolist())
        if number % 2:
            body = space.circle(place, 15)
            shape = pymunk.Circle(theirs.static_body, 15, place)
        else:
            body = space.box(Rect.around(place, 50, 16), angle=rng.uniform(0, 180))
            shape = pymunk.Poly(theirs.static_body, body.corners)
        theirs.add(shape)
        owners[shape] = body
    everything, hits = pymunk.ShapeFilter(), 0
    for x, y, to_x, to_y in rng.uniform(0, 400, (200, 4)).tolist():
        inside = {owners[each.shape] for each in theirs.point_query((x, y), 0, everything)}
        assert set(space.under((x, y))) == inside
        corners = [(x, y), (x + 40, y), (x + 40, y + 25), (x, y + 25)]
        found = theirs.shape_query(pymunk.Poly(pymunk.Body(1, 1), corners))
        assert set(space.in_box(Rect(x, y, 40, 25))) == {owners[each.shape] for each in found}
        if not inside:
            hit = space.ray((x, y), (to_x, to_y))
            expected = theirs.segment_query_first((x, y), (to_x, to_y), 0, everything)
            assert (hit and hit.body) is (expected and owners[expected.shape])
            if hit:
                assert (*hit.point, *hit.normal) == approx(
                    (*expected.point, *expected.normal), abs=1e-3
                )
                hits += 1
    assert hits > 50


def test_queries_choose_layers_and_sensors():
    space = Space()
    zone, coin = space.circle((50, 0), 20, sensor=True), space.circle((50, 0), 5, layer="coins")
    assert space.under((50, 0)) == [coin] and space.under((50, 0), sensors=True) == [zone, coin]
    assert space.ray((0, 0), (99, 0), layers="default") is None
    assert space.ray((0, 0), (99, 0), layers=["coins"]).distance == approx(45)
