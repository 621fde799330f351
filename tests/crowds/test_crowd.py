"""A crowd's handles, movement, drawing and saves."""

import math

import numpy as np
import pytest
from support.games import make_game, play, reloaded
from support.painting import assert_alike, painted, quarters, renderer_for

from saisei import (
    Animation,
    Camera,
    Crowd,
    Member,
    Region,
    RemovedError,
    SaiseiError,
    Sun,
    Terrain,
    Vec,
)

RED, GREEN = Region(quarters(), 0, 0, 8, 4), Region(quarters(), 8, 0, 8, 4)
BLINK = Animation([RED, GREEN, quarters()], ticks=[2, 1, 3])


class Bat(Member):
    health: float = 3
    lives: int


def test_handles_last_through_any_removals():
    rng, crowd, known = np.random.default_rng(0), Crowd(RED, member=Bat), {}
    for number in range(400):
        known[number] = crowd.add((number, 0), lives=number)
        if number % 3 == 0:
            crowd.remove(known.pop(rng.choice([*known])))
        if number % 50 == 0:
            crowd.remove(crowd["lives"] % 7 == 0)
            known = {key: each for key, each in known.items() if key % 7}
    assert [(n.x, n.lives, n.health) for n in known.values()] == [(n, n, 3) for n in known]
    assert [*crowd] == [*known.values()] and crowd.x.tolist() == [*known]
    assert [type(known[399].lives), type(known[399].health)] == [int, float]


def test_mistakes():
    crowd = Crowd(RED, columns={"health": int})
    bat = crowd.add((0, 0), health=7)
    with pytest.warns(UserWarning, match="whole numbers") as warned:
        bat.health -= 0.25
    assert warned[0].filename == __file__
    with pytest.raises(AttributeError, match="health"):
        bat.helth = 1
    with pytest.raises(ValueError, match="no place"):
        crowd.add((math.nan, 0))
    with pytest.raises(SaiseiError, match="at most 1,000,000"):
        crowd.add_many(np.zeros(1_000_000), 0)
    with pytest.raises(ValueError, match="0 or more"):
        crowd.add((0, 0), radius=-1)
    with pytest.raises(ValueError, match="finite"):
        crowd.seek((0, 0), math.nan)
    with pytest.raises(TypeError, match="not None"):
        crowd.remove(None)
    crowd.remove(crowd[-1])
    crowd.remove(bat)
    assert not bat.alive and len(crowd) == 0
    with pytest.raises(RemovedError, match="alive"):
        _ = bat.position


def test_seek_flee_and_knock():
    crowd = Crowd(RED)
    near, far = crowd.add((3, 4)), crowd.add((30, 40), mass=2)
    crowd.seek((0, 0), speed=10)
    crowd.step()
    assert (near.position, far.position) == ((0, 0), (24, 32))
    crowd.seek(far, 0)
    crowd.flee((0, -1), 2, within=5)
    assert (near.velocity, far.velocity) == ((0, 2), (0, 0))
    crowd.face()
    assert (near.angle, far.angle) == (90, 0)
    crowd.knock(far, (0, 32), 4)
    for _ in range(60):
        crowd.step()
    assert far.position == pytest.approx((34, 32), abs=0.1)


def closest(*crowds):
    x, y, radius = (np.concatenate([n[name] for n in crowds]) for name in ("x", "y", "radius"))
    shares = np.hypot(x - x[:, None], y - y[:, None]) / (radius + radius[:, None])
    return shares[np.triu_indices(len(x), 1)].min()


def test_a_heap_spreads_out_around_what_cannot_be_moved():
    small, large = Crowd(RED, radius=3), Crowd(RED, radius=20)
    small.add_many(np.zeros(200), 0)
    rock = large.add((1, 1), mass=math.inf)
    for _ in range(500):
        small.separate(large)
        small.step()
        large.step()
    assert closest(small, large) > 0.95 and rock.position == (1, 1)


def test_a_crowd_that_presses_on_one_spot_is_not_crushed():
    crowd = Crowd(RED, radius=4)
    crowd.add_many(*np.random.default_rng(0).uniform(-300, 300, (2, 1500)))
    for _ in range(500):
        crowd.seek((0, 0), 1)
        crowd.separate()
        crowd.step()
    assert 0.8 < np.median(np.hypot(crowd.x, crowd.y)) / (4 * math.sqrt(1500 / 2)) < 1.3


def test_a_flock_comes_to_fly_one_way():
    crowd, rng = Crowd(RED), np.random.default_rng(0)
    crowd.add_many(*rng.uniform(0, 60, (2, 40)), vx=rng.normal(size=40), vy=rng.normal(size=40))
    for _ in range(200):
        crowd.flock(1, within=60)
        crowd.step()
    assert math.hypot(crowd.vx.mean(), crowd.vy.mean()) > 0.9


def test_a_member_slides_along_a_wall_at_any_speed():
    crowd = Crowd(RED, radius=4)
    slow, fast = crowd.add((24, 8), (9, 3)), crowd.add((8, 8), (900, 0))
    crowd.step(Terrain(["..#.", "..#."]))
    assert (slow.position, fast.position) == (pytest.approx((28, 11)), (28, 8))


@pytest.mark.parametrize("name", ["x", "vx", "radius", "mass", "scale", "angle", "phase"])
@pytest.mark.parametrize("value", [math.nan, math.inf, -1e300, 1e18, 0])
def test_one_wild_number_harms_no_other_member(name, value):
    crowd, terrain = Crowd(BLINK, radius=4), Terrain(["...", ".#.", "..."])
    crowd.add_many(np.full(9, 8), 8)
    crowd[name][4] = value
    for _ in range(3):
        crowd.separate()
        crowd.step(terrain)
        crowd.follow(terrain.flow((40, 40)), 1, agility=0.5)
        crowd.flock(1)
    painted(lambda canvas: canvas.crowd(crowd))
    assert (np.abs(np.delete([crowd.x, crowd.y], 4, axis=1)) < 99).all()


def styled_crowd(count, seed):
    rng, crowd = np.random.default_rng(seed), Crowd(BLINK, anchor="bottom")
    crowd.add_many(
        *rng.uniform(-9, 73, (2, count)),
        phase=rng.integers(0, 99, count),
        flip=rng.random(count) < 0.5,
        scale=rng.choice([1, 1, 0.5, 2], count),
        angle=rng.choice([0, 0, 0, 90, -30], count),
        tint=np.where(rng.random(count) < 0.5, rng.integers(0, 1 << 32, count), 0xFFFFFFFF),
    )
    return crowd


@pytest.mark.parametrize("back_end", ["software", "opengl"])
@pytest.mark.parametrize("count", [5, 150])
def test_crowds_look_like_their_members_drawn_singly_by_y(back_end, count):
    crowds = styled_crowd(count, 0), styled_crowd(count, 1)

    def others(canvas, z):
        canvas.image(quarters(), (30, 30), scale=2, z=30 * z)
        canvas.rect((9, 20, 30, 20), "yellow", z=40 * z)

    def singly(canvas):
        others(canvas, 1)
        for n in (*crowds[0], *crowds[1]):
            style = "bottom", n.angle, n.scale, "x" if n.flip else "", n.tint
            canvas.image(BLINK.at(n.phase), n.position, *style, z=n.y)

    def together(canvas):
        with canvas.sorted_by_y():
            canvas.crowd(crowds[0])
            others(canvas, 0)
            canvas.crowd(crowds[1])

    renderer = renderer_for(back_end)
    assert (painted(together, renderer) == painted(singly, renderer)).all()

    def on_a_layer(draw):
        def scene(canvas):
            canvas.clear("#345")
            with canvas.camera(Camera(position=Vec(32, 32), angle=20)):
                draw(canvas)

        return painted(scene, renderer)

    assert_alike(on_a_layer(together), on_a_layer(singly))


@pytest.mark.parametrize("back_end", ["software", "opengl"])
def test_a_flash_is_white_until_it_ends_and_a_crowd_casts_shadows(back_end):
    crowd, renderer = Crowd(RED), renderer_for(back_end)
    crowd.add((30, 30), flash=2, tint="#800000", scale=3)
    seen = []
    for _ in range(3):
        seen.append(painted(lambda canvas: canvas.crowd(crowd), renderer)[30, 30].tolist())
        crowd.step()
    assert seen == [[255, 255, 255], [255, 255, 255], [128, 0, 0]]

    def lit(draw):
        def scene(canvas):
            canvas.clear("white")
            with canvas.sunlight(Sun()), canvas.upright():
                draw(canvas)

        return painted(scene, renderer)

    single = lit(lambda canvas: canvas.image(RED, Vec(30, 30), scale=3, tint="#800000"))
    assert_alike(lit(lambda canvas: canvas.crowd(crowd)), single)


GAME = """
class Bat(Member):
    health: float = 3

class Main(Scene):
    bats: Crowd = Crowd("bat.png", radius=3, member=Bat)
    terrain: Terrain = Terrain(["....", ".#..", "...."])
    beats: int = 0
    ended: int = 0
    def update(self, world):
        bat = self.bats.add((world.rng.uniform(0, 64), 4))
        world.start(self.flap(bat), owner=bat)
        self.bats.follow(self.terrain.flow(Vec(24, 40) + world.input.move * 9), 1)
        self.bats.separate()
        self.bats.step(self.terrain)
        self.bats["health"] -= 0.25
        self.bats.remove(self.bats["health"] <= 0)
    @script
    def flap(self, bat):
        try:
            for other in self.bats.in_circle(bat, 30):
                other.flip = not bat.flip
                yield
            while True:
                self.beats += bat.health > 0
                yield
        finally:
            self.ended += 1
"""


def test_members_and_their_tasks_survive_a_load_and_a_rewind(tmp_path):
    game = make_game(tmp_path, GAME)
    steady, loaded = game.start(), game.start()
    for seed in range(4):
        assert play(steady, 9, seed) == play(loaded, 9, seed)
        reloaded(loaded, game)
    scene, checkpoint = steady.world.scene, steady.checkpoint()
    assert scene.ended == 36 - len(scene.bats) == 25 and scene.beats
    expected = play(steady, 20)
    steady.restore(checkpoint)
    assert play(steady, 20) == expected
