import cmath
import math
import random
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saisei import Game, Look, Pool, Rect, RemovedError, SaiseiError, Scene, State, Swarm, Vec
from saisei.kits.danmaku import Barrage, CurvedLasers, Trails, bounce, home_turning
from saisei.sim.spatial import pairs

WILD = [math.nan, math.inf, -math.inf, 1e308, -1e308, 2.0**31, -(2.0**63), 0.0, 31.0]


class Enemy(State):
    position: Vec
    radius: float


def test_motion_culling_and_order_match_a_plain_model():
    rng, swarm, model = random.Random(0), Swarm(columns={"name": int}), []
    for tick in range(80):
        for number in range(90):  # enough to pass the kernel's spans of 2048
            place, pace = (complex(rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(2))
            turn, pull = rng.choice([0, 0, 2, -3]), rng.choice([0, 0, 0.1])
            life, name = rng.choice([-1, 1, 30]), tick * 90 + number
            options = {"turn": turn, "gravity": pull, "life": life, "name": name}
            swarm.emit((place.real, place.imag), (pace.real, pace.imag), **options)
            model.append((place, pace, turn, pull, life, name))
        swarm.step(Rect(-99, -99, 198, 198), target=(50, 20))
        before, model = model, []
        for place, pace, turn, pull, life, name in before:
            pace *= cmath.rect(1, math.radians(turn))
            pace += cmath.rect(pull, cmath.phase(50 + 20j - place))
            place += pace
            if life != 1 and max(abs(place.real), abs(place.imag)) <= 99 + 8:
                model.append((place, pace, turn, pull, life - 1, name))
        assert swarm["name"].tolist() == [each[5] for each in model]
    assert len(swarm) > 2048
    assert np.allclose(swarm.x + 1j * swarm.y, [each[0] for each in model])


def test_two_threads_give_the_rows_of_one(monkeypatch):
    monkeypatch.setattr("saisei.sim.bulk.swarm._ROWS_FOR_TWO_THREADS", 300)
    monkeypatch.setattr("saisei.sim.bulk.swarm._HEAD_START", 50)
    rng = np.random.default_rng(0)
    swarms = {threads: Swarm(columns={"name": int, "flag": bool}) for threads in "12"}
    for tick in range(300):  # long enough for the rows to creep along their buffers and come back
        count = 900 if tick % 100 == 0 else 20
        x, y, vx, vy = rng.uniform(-3, 3, (4, count))
        values = {"turn": [0, 0, 0, 2, -3], "gravity": [0, 0.1], "life": [-1, -1, 1, 60]}
        values |= {"name": range(999), "flag": [0, 1], "color": range(999), "radius": range(9)}
        options = {name: rng.choice(each, count) for name, each in values.items()}
        for threads, swarm in swarms.items():
            monkeypatch.setenv("SAISEI_THREADS", threads)
            swarm.emit_many(x, y, vx=vx, vy=vy, **options)
            swarm.step(Rect(-99, -99, 198, 198), target=(50, 20))
        for name in swarms["1"]._buffers:
            assert np.array_equal(swarms["1"][name], swarms["2"][name]), (tick, name)
    assert len(swarms["2"]) > 300


def test_rings_arrays_looks_and_colours():
    swarm = Swarm()
    swarm.ring((1, 2), count=4, speed=3, angle=90)
    assert swarm.vx + 1j * swarm.vy == pytest.approx([3j, -3, -3j, 3])
    swarm.emit_many([5, 6], 7, look=[Look(size=4), Look(size=(40, 20))], color=["red", (0, 0, 9)])
    assert swarm.radius.tolist() == [4, 4, 4, 4, 1, 5]
    assert swarm.color[4:].tolist() == [0xFFFF0000, 0xFF000009]
    swarm.vy += 1
    swarm.remove(swarm.x < 6)
    swarm.step()
    assert (swarm.x.tolist(), swarm.y.tolist()) == ([6], [8])


def test_hits_add_each_radius_and_last_until_the_next_step():
    swarm = Swarm(columns={"damage": int})
    swarm.emit_many([5, 5, 9], 0, radius=[1.9, 2, 6], damage=[1, 2, 4])
    assert not swarm.hit((0, 0), radius=2.9)
    hits = swarm.hit((0, 0), radius=3, remove=True)
    assert hits["damage"].tolist() == [2, 4]
    assert [each.position for each in hits] == [(5, 0), (9, 0)]
    assert (len(swarm), bool(swarm.hit((0, 0), radius=3))) == (1, False)
    swarm.step()
    with pytest.raises(RemovedError, match="next step"):
        hits["damage"]


def circles(numbers):
    return st.lists(st.tuples(numbers, numbers, numbers.map(lambda n: abs(n) / 6)), max_size=30)


@settings(max_examples=60)
@given(st.data(), st.booleans(), st.booleans())
def test_pairs_are_those_that_testing_every_pair_finds(data, wild, remove):
    numbers = st.integers(-60, 60).map(float)
    numbers = numbers | st.sampled_from([math.nan, 1e100, -1e100, 2.0**63]) if wild else numbers
    bullets, swarm = data.draw(circles(numbers)), Swarm()
    for x, y, radius in bullets:
        swarm.emit((x, y), radius=radius)
    pool = Pool(Enemy(position=Vec(x, y), radius=r) for x, y, r in data.draw(circles(numbers)))
    expected = []
    for row, (x, y, radius) in enumerate(bullets):
        touched = [
            (row, each)
            for each in pool
            if (each.position.x - x) ** 2 + (each.position.y - y) ** 2
            <= (each.radius + radius) ** 2
        ]
        expected += touched[:1] if remove else touched
    with mock.patch.object(pairs, "_FEW_PAIRS", data.draw(st.sampled_from([0, 999]))):
        found = swarm.pairs(pool, remove=remove)
    assert [(bullet.row, enemy) for bullet, enemy in found] == expected
    assert len(swarm) == len(bullets) - remove * len(expected)


class Wild(Scene):
    swarms: list = [Swarm(), Barrage(), Trails(Look(size=9), length=3), CurvedLasers(length=4)]

    def draw(self, canvas):
        for each in self.swarms:
            canvas.swarm(each)


def test_wild_numbers_hit_nothing_draw_nothing_and_are_dropped():
    game = Game(Wild, name="wild", size=(64, 64))
    session = game.start()
    x, y = np.array([(x, y) for x in WILD[:7] for y in WILD]).T
    for swarm in session.world.scene.swarms:
        own = {"motion": [home_turning(3, 1), bounce()]} if isinstance(swarm, Barrage) else {}
        swarm.emit_many(x, y, turn=y, gravity=1, look=Look("rice", oriented=True), **own)
        swarm.emit_many(y, x, vx=1, vy=1, **own)
        assert not swarm.hit((31, 31), radius=99)
        assert not swarm.pairs([Enemy(position=Vec(31, 31), radius=99)])
    assert not game.screenshot(session).any()
    for swarm in session.world.scene.swarms:
        swarm.step(session.world.bounds, target=(math.nan, 0))
        assert not swarm
    assert not game.screenshot(session).any()


@pytest.mark.parametrize("kind", [Swarm, Barrage])
def test_a_bullet_takes_at_most_128_bytes_with_its_spare_room(kind):
    swarm = kind()
    for _ in range(100):
        swarm.ring((0, 0), count=1000, speed=1)
        if len(swarm) >= 2000:
            assert sum(each.nbytes for each in swarm._buffers.values()) <= 128 * len(swarm)


def test_a_bad_emission_says_why_and_adds_nothing():
    swarm = Swarm()
    with pytest.raises(ValueError, match="equally long"):
        swarm.emit_many([1, 2], [1, 2, 3])
    with pytest.raises(SaiseiError, match="columns="):
        swarm.emit((0, 0), damage=1)
    with pytest.raises(SaiseiError, match="3,000,000"):
        swarm.emit_many(np.broadcast_to(0.0, 3_000_001), 0)
    with pytest.raises(TypeError, match=r"Look\('rice'\)"):
        swarm.emit((0, 0), look="rice")
    assert not swarm
