"""Makes the launcher's pictures. The arguments are games' names and paths in turn.

With none, `python -m saisei.tools.launcher` remakes the shipped picture of every bundled game.
"""

import sys
from pathlib import Path

from saisei.finding import bundled_names
from saisei.tools.launcher.previews import SHIPPED, make_previews

asked = dict(zip(sys.argv[1::2], map(Path, sys.argv[2::2]), strict=True))
make_previews(asked or {name: SHIPPED / f"{name}.png" for name in bundled_names()})
