"""All that affects a step is saved, and a save is never trusted."""

import random

import numpy as np
import pytest
from support import ROOT, saisei
from support.games import make_game, reloaded

from saisei import LoadError, SaiseiError
from saisei.finding import find_game
from saisei.kits.physics import layout as at

FIXTURES = ROOT / "tests" / "fixtures" / "formats"
TUMBLER, JUNKYARD = ROOT / "examples" / "83_tumbler.py", FIXTURES / "junkyard.py"


@pytest.mark.parametrize("path", [TUMBLER, JUNKYARD], ids=lambda path: path.stem)
@pytest.mark.parametrize("way", ["snapshot", "checkpoint"])
def test_restored_at_every_tick_it_ends_as_an_unbroken_run_does(path, way):
    game = find_game(str(path))
    unbroken, broken = game.start(), game.start()
    for _ in range(300):
        unbroken.step()
        if way == "snapshot":
            reloaded(broken, game)
        else:
            checkpoint = broken.checkpoint()
            broken.step(ticks=2)
            broken.restore(checkpoint)
        broken.step()
    assert broken.checksum() == unbroken.checksum()


def test_the_stored_save_plays_on_as_the_stored_replay_does():
    game = find_game(str(JUNKYARD))
    loaded, played = game.start(), game.start(seed=1)
    loaded.load(FIXTURES / "physics" / "junkyard.save")
    played.step(ticks=loaded.world.tick + 100)
    loaded.step(ticks=100)
    assert np.array_equal(loaded.world.scene.space.positions, played.world.scene.space.positions)
    replay = FIXTURES / "physics" / "junkyard.replay"
    assert saisei("replay", replay, "--game", JUNKYARD, "--verify").status == 0


def test_removing_a_body_cancels_its_task(tmp_path, recwarn):
    body = """
    from saisei.kits.physics import Space
    class Main(Scene):
        space: Space = Space()
        beats: int = 0
        def enter(self, world):
            world.start(self.beat(), owner=self.space.circle((0, 0), 5))
        @script
        def beat(self):
            while True:
                self.beats += 1
                yield
    """
    game = make_game(tmp_path, body)
    session = game.start()
    session.step(ticks=5)
    scene = reloaded(session, game).scene
    scene.space.remove(scene.space.bodies[0])
    beats = scene.beats
    session.step(ticks=5)
    assert scene.beats == beats > 0 and not recwarn


def tables_of(space):
    tables = space._tables
    rows = tables.bodies, tables.shapes, tables.corners, tables.joints
    found = [*(each.used for each in rows), tables.contacts, tables.resting, tables.events]
    return [each for each in found if len(each)]


def alter(space, rng):
    table = rng.choice(tables_of(space))
    value = rng.choice([-1, 0, 1, 2, 3, 0.5, 40, 2**24, 2**31, 2**63, -1e308, 1e308, np.nan])
    table[rng.randrange(len(table)), rng.randrange(table.shape[1])] = value


def test_an_altered_save_is_refused_or_steps_within_its_arrays():
    game, rng, refusals = find_game(str(JUNKYARD)), random.Random(0), 0
    session = game.start()
    session.step(ticks=130)
    world, checkpoint = session.world, session.checkpoint()
    for _ in range(300):
        session.world = world
        session.restore(checkpoint)
        alter(world.scene.space, rng)
        try:
            space = reloaded(session, game).scene.space
        except LoadError:
            refusals += 1
            continue
        space.remove(rng.choice(space.bodies))
        for _ in range(3):
            space.step()  # a kernel that is given a bad index raises IndexError
            space.ray((0, 0), (300, 300))
    assert 30 < refusals < 270


@pytest.mark.parametrize("value", [-1, 10**6, 1e300, np.nan])
@pytest.mark.parametrize(
    ("name", "column"),
    [("shapes", at.OWNER), ("shapes", at.FIRST), ("shapes", at.COUNT), ("joints", at.BODY_B)],
)
def test_the_kernels_refuse_a_bad_index_even_with_no_vetting(name, column, value):
    session = find_game(str(TUMBLER)).start()
    session.step(ticks=3)
    space = session.world.scene.space
    getattr(space._tables, name).used[-1, column] = value
    with np.errstate(all="ignore"), pytest.raises((IndexError, SaiseiError)):
        space.step()
