import random

import numpy as np
import pytest

from saisei import Game, Look, Rect, Scene, Vec
from saisei.kits.danmaku import ChipTrails, CurvedLasers, Lasers, Trail, Trails, curve

FRAMES = [Look(size=size) for size in (12, 10, 8, 6)]


def shown(swarm):
    """Return what is drawn, back to front, as (x, y, size)."""
    return [
        (x, y, drawn.looks[look].extent[0])
        for drawn in swarm._commands((0, 0), 1)
        for x, y, look, life in zip(drawn.x, drawn.y, drawn.look, drawn.life, strict=True)
        if life
    ]


@pytest.mark.parametrize("every", [1, 3])
@pytest.mark.parametrize("mode", ["stay", "gather", "hold"])
def test_buffers_match_a_model_made_of_lists(mode, every):
    rng, trails = random.Random(1), Trails(FRAMES, mode=mode, every=every, columns={"name": int})
    pasts, size = [], 4 if mode == "stay" else 4 * every + 1
    for tick in range(1, 150):
        if tick < 120 and rng.random() < 0.3:
            start = (rng.random(), rng.random())
            trails.emit(start, life=rng.randint(1, 30), name=len(pasts))
            pasts.append([None if mode == "stay" else start] * size)
        trails.vx = [rng.choice([0, rng.random()]) for _ in trails.x]
        trails.step()
        heads = dict(zip(trails["name"], zip(trails.x, trails.y, strict=True), strict=True))
        for name, past in enumerate(pasts):
            skipped = mode == "stay" and tick % every
            if not skipped and not (mode == "hold" and heads.get(name, 0) == past[0]):
                past[:] = [heads.get(name), *past[:-1]]
        drawn = shown(trails)
        for image in (3, 2, 1, 0):
            back = image if mode == "stay" else (image + 1) * every
            layer = [(*past[back], FRAMES[image].size) for past in pasts if past[back]]
            assert sorted(drawn[: len(layer)]) == sorted(layer)
            del drawn[: len(layer)]
        assert drawn == [(*head, 16) for head in heads.values()]
    assert len(trails._rings.rings) < len(pasts)  # so slots were used again


def test_any_stretch_of_a_ring_is_one_slice_of_its_memory():
    trails = Trails(FRAMES, length=7)
    trails.emit((0, 0), (1, 0))
    for tick in range(1, 40):
        trails.step()
        past = trails._rings.past(0)
        assert past.flags.c_contiguous and np.shares_memory(past, trails._rings.rings)
        assert trails.path(0)[:tick, 0].tolist() == [*range(tick, 0, -1)][:7]


@pytest.mark.parametrize(
    ("mode", "expected"), [("hold", [16, 12, 8]), ("gather", [20, 20, 20]), ("stay", [20] * 3)]
)
def test_an_objects_followers_when_it_stops(mode, expected):
    trail = Trail(3, mode=mode, every=4)
    assert trail.points == []
    for tick in range(50):
        trail.follow((min(tick, 20), 5))
    assert trail.points == [Vec(x, 5) for x in expected]


def test_chips_play_their_frames_behind_every_head_and_outlive_their_own():
    smoke = ChipTrails(FRAMES, every=2, inherit=0.5)
    smoke.emit((0, 0), (2, 0), life=11)
    smoke.emit((0, 9), (2, 0), life=11)
    for _ in range(10):
        smoke.step()
    chips = [(2 * born + 10 - born, FRAMES[(10 - born) // 2].size) for born in (4, 6, 8, 10)]
    assert shown(smoke) == [(x, y, size) for x, size in [*chips, (20, 16)] for y in (0, 9)]
    smoke.step()
    assert (len(smoke), len(shown(smoke))) == (0, 8)


class Leftovers(Scene):
    trails: Trails = Trails(Look("square", 4), length=9, color="red")
    smoke: ChipTrails = ChipTrails(Look("square", 4), life=9, color="lime", fade=True)

    def draw(self, canvas):
        canvas.swarm(self.trails)
        canvas.swarm(self.smoke)


def test_a_trail_is_still_drawn_once_its_head_has_gone():
    game = Game(Leftovers, name="leftovers", size=(64, 64))
    session = game.start()
    scene = session.world.scene
    for swarm, y in ((scene.trails, 10), (scene.smoke, 30)):
        swarm.emit((0, y), (5, 0), life=4)
        for _ in range(7):
            swarm.step()
    pixels = game.screenshot(session)
    assert pixels[10, 10].tolist() == [255, 0, 0]
    assert pixels[30, 10].tolist() == pytest.approx([0, 255 * 4 / 10, 0], abs=2)


def test_a_straight_laser_warns_and_then_burns_along_its_length():
    lasers, burning, grazes = Lasers(), [], 0
    beam = lasers.fire((0, 0), angle=45, length=100, width=20, warning=10, ticks=5)
    while lasers:
        burning += [beam.age] * len(lasers.hit((50, 50)))
        grazes += len(lasers.graze((50, 70), radius=9))
        lasers.step()
    assert (burning, grazes) == ([10, 11, 12, 13, 14], 1)
    for ahead, aside in [(50, 8.9), (108.9, 0), (-8.9, 0)]:
        assert beam.touches(Vec(ahead, aside).rotated(45), radius=2)
        assert not beam.touches(Vec(ahead, aside).rotated(45), radius=1.8)


def test_a_curved_laser_touches_what_a_dense_sampling_of_its_path_does():
    lasers, rng = CurvedLasers(length=20, width=10), random.Random(2)
    lasers.fire((0, 0), speed=9, motion=curve(8))
    path = []
    for _ in range(30):
        lasers.step()
        path.append(complex(lasers.x[0], lasers.y[0]))
    body = np.interp(np.linspace(9, 29, 4000), range(30), path)
    outcomes = set()
    for _ in range(400):
        point = rng.choice(path) + complex(rng.uniform(-12, 12), rng.uniform(-12, 12))
        apart, hit = abs(body - point).min(), bool(lasers.hit((point.real, point.imag), radius=4))
        if not 4 < apart < 4 + 3.5:  # the beam's own radius tapers from 3.5
            assert hit == (apart <= 4)
            outcomes.add(hit)
    assert outcomes == {False, True}
    middle = (path[19].real + 3, path[19].imag)
    assert [len(lasers.graze(middle, radius=0)) for _ in range(2)] == [1, 0]


def test_a_curved_laser_lasts_until_its_tail_is_out():
    lasers = CurvedLasers(length=20)
    lasers.fire((90, 50), angle=0, speed=5)
    for _ in range(15):
        lasers.step(Rect(0, 0, 100, 100))
    assert lasers.hit((95, 50))
    for _ in range(12):
        lasers.step(Rect(0, 0, 100, 100))
    assert not lasers
