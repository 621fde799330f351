"""The alpha of each surface that casts or receives, kept end to end in one array."""

import numpy as np

from saisei.render.raster import Surface, alpha_of

ROW = 4096  # the array is a whole number of these, so that it can be a texture
_LEAST_BUDGET = 16 << 20
_OVERHEAD = 256
# Where the alpha starts in the array, and the box of the surface that it covers.
Silhouette = tuple[int, int, int, int, int]


class Silhouettes(dict[Surface, Silhouette]):
    """Adds a surface when it is first asked for. Within an `edition`, `alpha` only grows."""

    def __init__(self) -> None:
        self.alpha = np.zeros(64 * ROW, np.uint8)
        self.used = self.edition = 0
        self._budget: int | None = None

    def __missing__(self, surface: Surface) -> Silhouette:
        box, start = surface.get_bounding_rect(), self.used
        self.used += box.width * box.height
        if self.used > len(self.alpha):
            self.alpha = np.pad(self.alpha, (0, -(-self.used // ROW) * ROW))
        if box:
            self.alpha[start : self.used] = alpha_of(surface.subsurface(box)).ravel()
        found = self[surface] = start, box.x, box.y, box.width, box.height
        return found

    def tidy(self) -> None:
        """Between frames, start again if far more is kept than one frame needed."""
        cost = self.used + _OVERHEAD * len(self)
        if self._budget is None:
            self._budget = max(_LEAST_BUDGET, 2 * cost)
        elif cost > self._budget:
            self.clear()
            self.used, self.edition, self._budget = 0, self.edition + 1, None
