"""After an edit that keeps behaviour, a save logs what an unbroken run logs, or is refused.

For the long run: PYTHONPATH=tests python tests/state/test_refactorings.py 10000
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from support.games import load_module
from support.refactoring import REFACTORINGS, refactored, source_of

from saisei import LoadError
from saisei.sim import stepping
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.saves import restore_world

_SAVES_A_PROGRAM = 5


def finish(world):
    while world._layers[0].scheduler.tasks:
        stepping.step(world, stepping.InputFrame())
    return world.scene.log, world.scene.total


def outcomes(folder, seed):
    chance = random.Random(seed)
    refactoring = REFACTORINGS[seed % len(REFACTORINGS)]
    games = []
    for age, program in zip(("old", "new"), refactored(refactoring, chance), strict=True):
        path = Path(folder, f"{age}_{seed}.py")
        path.write_text(source_of(program))
        games.append(load_module(path)["game"]._definition)
    old, new = games
    unbroken = stepping.new_world(old, 0)
    expected = finish(unbroken)
    assert finish(stepping.new_world(new, 0)) == expected
    world = stepping.new_world(old, 0)
    for tick in sorted(chance.choices(range(unbroken.tick), k=_SAVES_A_PROGRAM)):
        while world.tick < tick:
            stepping.step(world, stepping.InputFrame())
        try:
            resumed = restore_world(snapshot(world, old.catalog).data, new)
        except LoadError:
            yield refactoring.__name__, "refused"
        else:
            is_right = finish(resumed) == expected
            yield refactoring.__name__, "right" if is_right else f"wrong at {seed}, tick {tick}"


def tally(folder, resumes):
    seeds = range(resumes // _SAVES_A_PROGRAM)
    return Counter(each for seed in seeds for each in outcomes(folder, seed))


def judge(counts):
    assert [each for each in counts if each[1].startswith("wrong")] == []
    refused = {name: count for (name, outcome), count in counts.items() if outcome == "refused"}
    assert sum(refused.values()) < counts.total() / 10
    assert not refused.keys() & {"rename", "retune_a_wait"}


def test_none_is_wrong_and_few_are_refused(tmp_path):
    judge(tally(tmp_path, 500))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        found = tally(temporary, int(sys.argv[1]))
    for key, number in sorted(found.items()):
        print(*key, number)
    judge(found)
