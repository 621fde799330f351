"""The few operations on pixels that drawing needs: pygame-ce's and Pillow's, or NumPy's.

A browser has neither library. So whatever the GPU renderer imports takes its surfaces from here,
and uses only those methods of `Surface` and `Rect` that `surface.py` and `rect.py` have too.
"""

import sys

if sys.platform == "emscripten":
    from saisei.render.raster.browser import *  # noqa: F403
else:
    from saisei.render.raster.desktop import *  # noqa: F403
