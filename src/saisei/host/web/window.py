"""Shows frames on the page's canvas."""

import time
from typing import Any

from saisei.browser import bytes_for, bytes_from, page
from saisei.render.dirty import Changes
from saisei.render.enlarging import density_for, enlarged
from saisei.render.opengl.renderer import OpenGLRenderer
from saisei.render.opengl.webgl import Context
from saisei.render.raster import Rect, pixels_of
from saisei.sim.definition import Definition
from saisei.sim.picture.draw_list import DrawList

_THUMBNAIL_SIDE = 192
_PATIENCE = 0.3  # seconds for which the last frame stays, while the next one lacks an image


class Window:
    """The page gives its canvas the game's aspect, so a frame fills all of it."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._frame: DrawList | None = None
        self._size = definition.size  # in the screen's own pixels
        self._lacking_since: float | None = None
        self.fullscreen = False
        self.refresh_rate = 0.0  # the driver keeps in step with the display
        self.presented = 0
        self.is_stale = False  # the canvas does not show all of the last frame
        self.restore()

    def restore(self) -> None:
        """Start with a context that holds nothing, as it does after a loss."""
        game = self._definition
        self._context = Context()
        self.renderer = OpenGLRenderer(
            self._context, game.assets, pixel_art=game.pixel_art, font=game.font
        )
        self._watched = Changes(self.renderer.painter.bounds)
        self.is_stale = True

    def resize(self, size: tuple[int, int]) -> None:
        """Note the canvas's new size."""
        self._size, self.is_stale = size, True

    def present(self, frame: DrawList) -> bool:
        self._frame, now = frame, time.monotonic()
        self.presented += 1
        if not self._definition.pixel_art:
            frame = enlarged(frame, density_for(frame.size, self._size))
        self.renderer.draw(frame)
        self.is_stale = self.renderer.is_incomplete
        self._lacking_since = (self._lacking_since or now) if self.is_stale else None
        if self._lacking_since and now < self._lacking_since + _PATIENCE:
            return False
        self.renderer.show(Rect((0, 0), self._size), self._size)
        self._context.gc()
        return True

    def refresh(self) -> None:
        """Show the last frame again, if the canvas has lost it or more images may have come."""
        if self.is_stale and self._frame:
            self.present(self._frame)

    def changed_areas(self, frame: DrawList) -> list[Any]:
        boxes = None if self.renderer.is_incomplete else self._watched.since_last(frame)
        return [Rect((0, 0), frame.size)] if boxes is None else boxes

    def png(self, frame: DrawList) -> bytes:
        return self._encoded(frame, max(frame.size))

    def thumbnail(self, frame: DrawList) -> bytes:
        return self._encoded(frame, _THUMBNAIL_SIDE)

    def toggle_fullscreen(self) -> None:
        page().toggleFullscreen()

    def _encoded(self, frame: DrawList, longest: int) -> bytes:
        pixels = pixels_of(self.renderer.render(frame))
        file = page().painting.png(bytes_for(pixels.tobytes()), *frame.size, longest)
        return bytes(bytes_from(file))
