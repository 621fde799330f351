"""Each query agrees with brute force in exact arithmetic, for a crowd, a swarm and a pool."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from saisei import Crowd, Pool, Rect, SaiseiError, State, Swarm, Vec
from saisei.sim.spatial import pairs

KINDS = "crowd", "swarm", "pool"


class Thing(State):
    position: Vec
    velocity: Vec
    radius: float
    tag: int

    def __getitem__(self, name):
        return getattr(self, name)


def scattered(rng):
    """Quarters of a pixel are exact, so that things touch at their very edges."""
    spread, far = rng.choice([4, 40, 400]), rng.choice([0, 0, -1e9])
    radii = rng.choice([[0], [0, 1, 2.5], [1, 2, 3, 3, 3, 90]])

    def number(most):
        return rng.randint(-4 * most, 4 * most) / 4

    return [
        Thing(
            position=Vec(number(spread) + far * (rng.random() < 0.1), number(spread)),
            velocity=Vec(number(30), number(30)) * rng.randint(0, 1),
            radius=rng.choice(radii),
            tag=tag,
        )
        for tag in range(rng.choice([0, 1, 9, 30]))
    ]


def holding(kind, things):
    """Each also holds something that has been removed."""
    if kind == "pool":
        return Pool(things)
    made = Crowd("a.png", columns={"tag": int}) if kind == "crowd" else Swarm(columns={"tag": int})
    add = made.add if kind == "crowd" else made.emit
    add((0, 0), (0, 0), radius=999, tag=-1)
    for each in things:
        add(each.position, each.velocity, radius=each.radius, tag=each.tag)
    made.remove(next(iter(made)))
    return made


def tags(found):
    return [each["tag"] for each in found]


def square(one, other):
    return sum((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(one, other, strict=True))


def square_to_segment(point, start, end):
    point, start, end = ([*map(Fraction, each)] for each in (point, start, end))
    along = sum((p - s) * (e - s) for p, s, e in zip(point, start, end, strict=True))
    share = min(max(along / (square(start, end) or 1), 0), 1)
    return square(point, [s + (e - s) * share for s, e in zip(start, end, strict=True)])


@pytest.mark.parametrize("kind", KINDS)
def test_nearest_circle_box_and_ray(kind):
    for seed in range(60):
        rng = random.Random(seed)
        things = scattered(rng)
        held, at = holding(kind, things), Vec(rng.randint(-9, 9), rng.randint(-9, 9))
        reach = rng.choice([0, 5, 60])
        near = sorted(things, key=lambda each: square(each.position, at))
        near = [each for each in near if square(each.position, at) <= reach * reach]
        found = held.nearest(at, within=reach)
        assert (found and found["tag"]) == (near[0].tag if near else None)
        assert tags(held.nearest(at, within=reach, count=3)) == tags(near[:3])
        touching = [n for n in things if square(n.position, at) <= (reach + n.radius) ** 2]
        assert tags(held.in_circle(at, reach)) == tags(touching)
        box = Rect(*at, reach, 7)
        inside = [n for n in things if square(n.position, box.clamp(n.position)) <= n.radius**2]
        assert tags(held.in_box(box)) == tags(inside)
        end = at + (rng.uniform(-99, 99), rng.uniform(-99, 99))
        met = [n for n in things if square_to_segment(n.position, at, end) <= (n.radius + 1.1) ** 2]
        found = tags(held.along(at, end, radius=1.1))
        assert sorted(found) == tags(met)
        entries = [entry(things[tag].position, things[tag].radius + 1.1, at, end) for tag in found]
        assert np.all(np.diff(entries) > -1e-6)


def entry(center, radius, start, end):
    """Find by halving how far along a segment a circle is first touched."""
    low, high = 0.0, 1.0
    for _ in range(24):
        middle = (low + high) / 2
        if square_to_segment(center, start, start.lerp(end, middle)) <= radius**2:
            high = middle
        else:
            low = middle
    return high


def meet(one, other, swept):
    apart = other.position - one.position
    before = apart - (other.velocity - one.velocity) * swept
    return square_to_segment((0, 0), before, apart) <= (one.radius + other.radius) ** 2


@pytest.mark.parametrize("first", KINDS)
@pytest.mark.parametrize("second", KINDS)
def test_pairs(first, second, monkeypatch):
    for seed in range(16):
        monkeypatch.setattr(pairs, "_FEW_PAIRS", 999 * (seed % 4 == 0))
        rng, swept = random.Random(f"{seed}{first}{second}"), seed % 2 == 1
        ones, others = scattered(rng), scattered(rng)
        left, right = holding(first, ones), holding(second, others)
        expected = [(a.tag, b.tag) for a in ones for b in others if meet(a, b, swept)]
        found = [tuple(tags(each)) for each in left.pairs(right, swept=swept)]
        assert (sorted(found) if swept else found) == expected
        once = [tuple(tags(each)) for each in left.pairs(right, swept=swept, once=True)]
        assert once == sorted(dict(reversed(found)).items())
        if first == second:
            own = [(a.tag, b.tag) for a in ones for b in ones[a.tag + 1 :] if meet(a, b, swept)]
            assert sorted(tuple(tags(each)) for each in left.pairs(left, swept=swept)) == own


def test_a_fast_bullet_hits_the_first_in_its_way_and_each_hit_counts():
    foes, shots = (
        Crowd("a.png", radius=2, columns={"health": float}),
        Swarm(columns={"harm": float}),
    )
    far, near = foes.add((70, 0), health=9), foes.add((30, 0), health=9)
    shots.emit_many(0, 0, vx=100, harm=[1, 2.5], radius=0)
    shots.step()
    assert not shots.pairs(foes)
    hits = shots.pairs(foes, swept=True, remove=True)
    hits.second["health"] -= hits.first["harm"]
    assert (near.health, far.health, len(shots), hits[0][1]) == (5.5, 9, 0, near)


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_nowhere_is_never_found_and_a_query_from_nowhere_is_an_error(kind):
    things = [Thing(position=Vec(0, 0), velocity=Vec(), radius=1, tag=tag) for tag in range(4)]
    held = holding(kind, things)
    for each, x in zip(held, [math.nan, math.inf, 1e300], strict=False):
        if kind == "pool":
            each.position = Vec(x, 0)
        else:
            each["x"] = x
    assert tags(held.in_circle((0, 0), 9)) == tags(held.in_box(Rect(0, 0, 1, 1))) == [3]
    assert tags(held.along((-9, 0), (9, 0))) == tags([held.nearest((5, 5))]) == [3]
    assert not held.pairs(held, swept=True)
    with pytest.raises(ValueError, match="no place"):
        held.nearest((math.nan, 0))
    with pytest.raises(ValueError, match="0 or more"):
        held.in_circle((0, 0), -1)


def test_a_heap_has_too_many_pairs_unless_each_takes_one():
    heap = Crowd("a.png")
    heap.add_many(np.zeros(4000), 0)
    with pytest.raises(SaiseiError, match="once=True"):
        heap.pairs(heap)
    assert len(heap.pairs(heap, once=True)) == 3999
