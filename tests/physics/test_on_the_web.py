"""NumPy's indices have 32 bits in a browser, and the kernels are WebAssembly."""

import pytest
from support import ROOT

from saisei.finding import find_game

GAMES = ROOT / "examples" / "83_tumbler.py", ROOT / "tests" / "fixtures" / "formats" / "junkyard.py"
RESTORED_AT_EVERY_TICK = """
from saisei import Session
from saisei.sim.definition import definition_of
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.saves import restore_world

definition = definition_of(world)
session = Session(definition, seed=0)
for _ in range(300):
    session.world = restore_world(snapshot(session.world, definition.catalog).data, definition)
    session.step()
session.checksum()
"""


@pytest.mark.browsers
@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_restored_at_every_tick_it_ends_as_the_desktops_unbroken_run(browser, site, path):
    unbroken = find_game(str(path)).start(seed=0)
    unbroken.step(ticks=300)
    browser.play(site.build(path))
    assert browser.python(RESTORED_AT_EVERY_TICK) == unbroken.checksum()
    assert browser.problems() == []
