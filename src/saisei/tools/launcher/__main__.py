"""The process that makes the launcher's pictures."""

import sys

from saisei.tools.launcher.previews import make_previews

make_previews(sys.argv[1:])
