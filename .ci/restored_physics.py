"""Prints the checksum of tumbling, jointed bodies that are restored from a snapshot at every tick.

It fails if that is not the unbroken run's.
"""

import json
import sys
from pathlib import Path

from saisei.finding import find_game
from saisei.sim.definition import definition_of
from saisei.state.snapshots.snapshot import snapshot
from saisei.timeline.saves import restore_world

game = find_game(str(Path(__file__).parent.parent / "examples" / "83_tumbler.py"))
definition, unbroken, restored = definition_of(game), game.start(), game.start()
for _ in range(300):
    restored.world = restore_world(snapshot(restored.world, definition.catalog).data, definition)
    restored.step()
    unbroken.step()
if restored.checksum() != unbroken.checksum():
    sys.exit("The restored run ends otherwise than the unbroken one.")
print(json.dumps({"checksum": restored.checksum()}))
