"""Boxes that move carry and push."""

import pytest
from support.maps import tile_layer, write_map

from saisei import Rect, Vec
from saisei.kits.tilemap import Level, MapDocument

KINDS = ["solids", "platforms"]


@pytest.fixture
def level(tmp_path):
    """A room with a floor at 304, and a wall at 304."""
    rows = [[0] * 19 + [1]] * 19 + [[1] * 20]
    return Level(map=MapDocument(write_map(tmp_path, [tile_layer(rows)])).map, solid=("Ground",))


def run(level, kind, hero, lift, motion, ticks, walk=0, **options):
    fall = 0.25
    for _ in range(ticks):
        lift = lift.moved(motion)
        move = level.move(hero, (walk, fall), **{kind: [(lift, motion)]}, **options)
        hero, fall = move.box, move.velocity.y + 0.25
    return move, lift


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("motion", [(0, -0.5), (0, -30), (0, 3), (1.3, 0), (-0.7, -2.1), (2, 1)])
def test_a_rider_stays_on_and_can_walk(level, kind, motion):
    move, lift = run(level, kind, Rect(110, 86, 10, 14), Rect(100, 100, 64, 8), motion, 60, 0.5)
    assert move.floor
    assert Vec(move.box.x - lift.x, move.box.bottom - lift.y) == pytest.approx((40, 0), abs=1e-6)


@pytest.mark.parametrize("kind", KINDS)
def test_a_fast_lift_catches_what_falls_towards_it(level, kind):
    move, lift = run(level, kind, Rect(110, 0, 10, 14), Rect(100, 280, 64, 2), (0, -40), 20)
    assert move.floor and move.box.bottom == pytest.approx(lift.y)


@pytest.mark.parametrize("kind", KINDS)
def test_a_lift_that_sinks_through_the_floor_leaves_its_rider_there(level, kind):
    move, _ = run(level, kind, Rect(110, 266, 10, 14), Rect(100, 280, 64, 8), (0, 2), 40)
    assert move.floor and move.box.bottom == 304


def test_a_wall_scrapes_a_rider_off(level):
    move, _ = run(level, "solids", Rect(280, 86, 10, 14), Rect(270, 100, 30, 8), (2, 0), 90)
    assert move.box == Rect(294, 290, 10, 14)


def test_only_a_solid_pushes_and_never_into_a_wall(level):
    hero, piston = Rect(200, 290, 10, 14), Rect(100, 260, 20, 44)
    move, wall = run(level, "solids", hero, piston, (7, 0), 20, walk=-1)
    assert move.box.x == pytest.approx(wall.right) and move.wall == -1
    assert run(level, "platforms", hero, piston, (7, 0), 20)[0].box == hero
    move, wall = run(level, "solids", hero, piston, (3, 0), 60)
    assert move.box.right == 304 and wall.overlaps(move.box.grown(-1))  # it is crushed


def test_a_rider_drops_through_a_rising_platform(level):
    hero, lift = Rect(110, 86, 10, 14), Rect(100, 100, 64, 8)
    assert run(level, "platforms", hero, lift, (0, -1), 60, drop=True)[0].box.bottom == 304
