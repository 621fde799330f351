import math

import numpy as np
import pytest

from saisei import Look, Random, SaiseiError, Swarm
from saisei.kits.danmaku import Barrage, aimed, fan, line, offset, ring, spiral, spray, stack


def fired(pattern, target=None, **options):
    """Return each bullet's x, y, angle and speed."""
    bullets = Barrage()
    bullets.step(target=target)
    bullets.fire((100, 50), pattern, **options)
    assert len(bullets) == len(pattern)
    angles = np.degrees(np.arctan2(bullets.vy, bullets.vx)).round(9) % 360
    return np.column_stack([bullets.x, bullets.y, angles, np.hypot(bullets.vx, bullets.vy)])


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (ring(4), [(100, 50, angle, 2) for angle in (90, 180, 270, 0)]),
        (ring(2, radius=10), [(100, 60, 90, 2), (100, 40, 270, 2)]),
        (fan(3, 40), [(100, 50, angle, 2) for angle in (70, 90, 110)]),
        (fan(1, 40), [(100, 50, 90, 2)]),
        (stack(3, 0.5), [(100, 50, 90, speed) for speed in (2, 2.5, 3)]),
        (line(3, 20), [(x, 50, 90, 2) for x in (110, 100, 90)]),
        (offset(ahead=5, aside=3, turn=10, faster=1), [(97, 55, 100, 3)]),
        (ring(2) * stack(2, 1), [(100, 50, a, s) for a in (90, 270) for s in (2, 3)]),
        (fan(2, 20) + ring(1), [(100, 50, angle, 2) for angle in (80, 100, 90)]),
        (spiral(2, 30, every=0, faster=1), [(100, 50, 90, 2), (100, 50, 120, 3)]),
        (aimed(), [(100, 50, 90, 2)]),
    ],
)
def test_shapes(pattern, expected):
    assert fired(pattern) == pytest.approx(np.array(expected))


def test_the_order_of_aiming_chooses_between_parallel_and_converging():
    assert fired(aimed() * line(2, 200), (200, 50))[:, 2] == pytest.approx([0, 0])
    assert fired(line(2, 200) * aimed(), (100, 150))[:, 2] == pytest.approx([135, 45])


def test_a_spray_fills_its_ranges_and_follows_its_seed():
    shots = fired(spray(Random(1), 2000, 40, faster=1, scatter=10))
    assert shots.min(axis=0) == pytest.approx([95, 45, 70, 2], abs=0.1)
    assert shots.max(axis=0) == pytest.approx([105, 55, 110, 3], abs=0.1)
    assert (shots == fired(spray(Random(1), 2000, 40, faster=1, scatter=10))).all()
    assert len({*fired(stack(2, 0) * spray(Random(1), 5))[:, 2]}) == 10


def test_a_spiral_fires_over_time_until_it_is_cancelled():
    bullets, counts = Barrage(), []
    bullets.fire((0, 0), ring(2) * spiral(4, 10, every=3), angle=0, color=["red", "blue"])
    for _ in range(7):
        counts.append(len(bullets))
        bullets.step()
    assert counts == [2, 2, 2, 4, 4, 4, 6]
    assert math.degrees(math.atan2(bullets.vy[4], bullets.vx[4])) == pytest.approx(20)
    assert [color & 0xFF for color in bullets.color] == [0, 0, 255, 255, 0, 0]
    assert bullets.cancel() == 6
    for _ in range(5):
        bullets.step()
    assert not bullets


def test_a_list_of_looks_is_dealt_out_with_its_radii():
    bullets = Barrage()
    bullets.fire((0, 0), ring(3), look=[Look(size=8), Look(size=40)])
    assert bullets.radius.tolist() == [2, 10, 2]


def test_grazing_counts_once_a_bullet():
    bullets = Barrage()
    bullets.fire((0, 0), stack(3, 0.5), angle=0, speed=1)
    grazes = 0
    for _ in range(100):
        bullets.step()
        grazes += len(bullets.graze((50, 10), radius=20))
    assert grazes == 3


def test_cancelling_turns_bullets_into_items():
    bullets, items = Barrage(), Swarm()
    bullets.emit_many(np.arange(100.0), 7, radius=0)
    assert bullets.cancel((0, 7), radius=9.5, into=items, vy=-1) == 10
    assert (items.x.tolist(), {*items.y}, {*items.vy}) == ([*range(10)], {7}, {-1})
    assert bullets.cancel(into=items, most=9) == 90
    assert (len(bullets), items.x[10:].tolist()) == (0, [*range(10, 100, 10)])


def test_mistakes_are_named_at_once():
    with pytest.raises(SaiseiError, match="3,000,000"):
        Barrage().fire((0, 0), ring(2000) * ring(2000))
    with pytest.raises(SaiseiError, match="'colour'"):
        Barrage().fire((0, 0), spiral(5, 5), colour="red")
    with pytest.raises(ValueError, match="whole number"):
        ring(-1)
    with pytest.raises(TypeError, match=r"ring\(12\)"):
        Barrage().fire((0, 0), ring)
