"""Our own maths and random numbers, against Python's."""

import inspect
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saisei import Game, Random, SaiseiError, Scene, Vec, maths
from saisei.sim.stepping import draw

numbers = st.floats(-1e4, 1e4)


@given(numbers, numbers)
def test_maths_agrees_with_pythons(a, b):
    def close(value):
        return pytest.approx(value, rel=1e-12, abs=1e-12)

    assert maths.sin(a) == close(math.sin(math.radians(a % 360)))
    assert maths.cos(a) == close(math.cos(math.radians(a % 360)))
    assert maths.acos(a / 1e4) == close(math.degrees(math.acos(a / 1e4)))
    assert maths.exp(a / 20) == close(math.exp(a / 20))
    if a and b:
        assert maths.atan2(a, b) == close(math.degrees(math.atan2(a, b)))
        assert maths.log(abs(a)) == close(math.log(abs(a)))
        assert maths.pow(abs(a) + 1, b / 1e3) == close(math.pow(abs(a) + 1, b / 1e3))


def test_right_angles_are_exact():
    assert [Vec.polar(angle) for angle in (0, 90, 180, -90)] == [(1, 0), (0, 1), (-1, 0), (0, -1)]


def everything(x):
    return maths.sin(x), maths.atan2(x, 3.0), maths.exp(x / 99), maths.pow(abs(x), 1.7)


def test_a_games_own_numba_code_gets_the_same_bits_as_python():
    numba = pytest.importorskip("numba")
    compiled = numba.njit(everything)
    for x in np.random.default_rng(0).uniform(-720, 720, 2000).tolist():
        assert compiled(x) == everything(x)


def test_the_generator_is_splitmix64():
    rng = Random()
    rng.setstate((1234567, 0))
    # The first outputs of the reference implementation, from this seed.
    assert [rng.getrandbits(64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_it_has_the_methods_of_pythons():
    names = {name for name, _ in inspect.getmembers(random.Random, callable) if name[0] != "_"}
    assert names - {"binomialvariate"} <= set(dir(Random))


CALLS = {
    "random": (),
    "randint": (-3, 9),
    "randrange": (0, 100, 7),
    "choice": ([1, 5, 6],),
    "uniform": (2, 5),
    "triangular": (0, 4, 1),
    "expovariate": (2,),
    "gauss": (1, 2),
    "lognormvariate": (0, 0.5),
    "paretovariate": (3,),
    "weibullvariate": (1, 2),
    "gammavariate": (0.5, 2),
    "betavariate": (2, 5),
    "vonmisesvariate": (1, 4),
}


@pytest.mark.parametrize("name", CALLS)
def test_each_distribution_matches_pythons(name):
    ours, theirs = (
        np.sort([getattr(source, name)(*CALLS[name]) for _ in range(3000)])
        for source in (Random(1), random.Random(1))
    )
    gap = np.searchsorted(ours, theirs, "right") - np.searchsorted(theirs, theirs, "right")
    assert np.abs(gap).max() / 3000 < 0.05  # Kolmogorov-Smirnov, at one in a thousand


def test_sequences():
    rng, items = Random(2), list(range(9))
    rng.shuffle(items)
    assert items != sorted(items) == sorted(rng.sample(range(9), 9)) == list(range(9))
    assert set(rng.choices("abc", [1, 0, 1], k=50)) == {"a", "c"}


def test_many_at_once_equal_one_at_a_time():
    one, other = Random(3), Random(3)
    assert one.uniforms(50, 2, 7).tolist() == [other.uniform(2, 7) for _ in range(50)]


def test_drawing_cannot_use_the_worlds_numbers():
    class Cheat(Scene):
        rng: object = None

        def enter(self, world):
            self.rng = world.rng

        def draw(self, canvas):
            self.rng.random()

    with pytest.raises(SaiseiError, match="draw"):
        draw(Game(Cheat, name="cheat").start().world)
